//! One coset, depth by depth: which sequences are searched for, and which come from a pass.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cubewright_cube::{Cube3, CubeVector, Metric, Turn, simd_level};
use cubewright_search::{Context, MoveSet, Stop, bits};
use cubewright_solvers::two_phase::{Tables, is_cube_in_h};
use fearless_simd::{Simd, dispatch};

use super::bitmap::Bitmap;
use super::device::Device;
use super::layout::{ELEMENTS, LAYOUT, Spot};
use crate::orbit::turns_of_h;

/// While a depth has no more sequences than this, to list those of the next is quicker than a pass: here, and on a GPU.
const FEW: [u64; 2] = [8_000_000, 200_000];
/// For each length, how many of the first turns make a task.
const TASK_TURNS: [usize; 21] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 4];
/// With this many turns of H still to make, there are thousands of sequences, and the switch is looked at.
const MANY_MORE: usize = 4;

pub struct Sweep<'a> {
    /// The set, unless the device has it.
    pub set: &'a mut Bitmap,
    device: Option<&'a mut (dyn Device + 'static)>,
    lister: Lister<'a>,
    /// The next depth, and how many elements the last left.
    pub depth: usize,
    pub count: u64,
    /// How many sequences the last depth had, as long as they are listed.
    listed: Option<u64>,
    pub is_exact: bool,
}

impl<'a> Sweep<'a> {
    pub fn new(
        set: &'a mut Bitmap,
        mut device: Option<&'a mut (dyn Device + 'static)>,
        cube: Cube3,
        tables: &'a Tables,
        context: &'a Context,
    ) -> Result<Self, Stop> {
        device.as_mut().map_or_else(|| set.clear(context), |device| device.clear(context))?;
        let inside = turns_of_h().map(|turn| (turn, Cube3::of_turn(turn))).collect();
        let lister = Lister { cube, tables, context, moves: MoveSet::face_turns(Metric::Htm), inside };
        Ok(Sweep { set, device, lister, depth: 0, count: 0, listed: Some(0), is_exact: true })
    }

    /// Adds the next depth. After a pass, it is searched only until the set has `enough` elements.
    pub fn deepen(&mut self, enough: u64) -> Result<(), Stop> {
        let (depth, Lister { cube, tables, context, .. }) = (self.depth, &self.lister);
        self.depth += 1;
        if self.listed.is_some_and(|sequences| sequences <= FEW[usize::from(self.device.is_some())]) {
            self.listed = Some(
                (0..=depth)
                    .map(|length| self.search(length, depth - length, u64::MAX))
                    .sum::<Result<_, _>>()?,
            );
            return Ok(());
        }
        let step = format!("passing to depth {depth}");
        if let Some(device) = &mut self.device {
            self.count = device.spread(&step, context)?;
            self.count += device.search(
                *cube,
                depth,
                enough.min(ELEMENTS).saturating_sub(self.count),
                tables,
                context,
            )?;
        } else {
            self.count = self.set.spread(None, &step, context)?;
            self.search(depth, 0, enough)?;
        }
        (self.listed, self.is_exact) = (None, self.is_exact && self.count < enough);
        Ok(())
    }

    /// Makes the last depth exact, if all before it were.
    pub fn complete(&mut self) -> Result<(), Stop> {
        if !std::mem::replace(&mut self.is_exact, true) {
            self.search(self.depth - 1, 0, u64::MAX)?;
        }
        Ok(())
    }

    /// Puts in the ends of the sequences that enter H with their turn number `length`, and then make `more` turns in
    /// it. Returns how many there were.
    fn search(&mut self, length: usize, more: usize, enough: u64) -> Result<u64, Stop> {
        if self.count >= enough.min(ELEMENTS) {
            return Ok(0);
        }
        let (lister, step) = (&self.lister, format!("searching depth {}", length + more));
        let starts = lister.starts(length);
        if let Some(device) = &mut self.device {
            let all = Mutex::new(Vec::new());
            lister.context.work(&step, starts.len(), |task| {
                let mut spots = Vec::new();
                lister.list(starts[task], length, more, &mut |spot| spots.push(spot))?;
                all.lock().expect("no thread has panicked").append(&mut spots);
                Ok::<_, Stop>(())
            })?;
            let spots = all.into_inner().expect("no thread has panicked");
            self.count += device.insert(&spots)?;
            return Ok(spots.len() as u64);
        }
        let (set, sequences) = (self.set.open(), AtomicU64::new(0));
        lister.context.work(&step, starts.len(), |task| {
            if self.count + set.added.load(Relaxed) < enough {
                let (mut writer, mut written) = (set.writer(), 0);
                lister.list(starts[task], length, more, &mut |spot| {
                    writer.insert(spot);
                    written += 1;
                })?;
                sequences.fetch_add(written, Relaxed);
            }
            Ok::<_, Stop>(())
        })?;
        self.count += set.added.into_inner();
        Ok(sequences.into_inner())
    }
}

/// Finds the sequences that take a cube into H.
struct Lister<'a> {
    cube: Cube3,
    tables: &'a Tables,
    context: &'a Context,
    moves: MoveSet,
    inside: Vec<(Turn, Cube3)>,
}

impl Lister<'_> {
    /// The tasks for a length: the cube after its first turns, and the last of those.
    fn starts(&self, length: usize) -> Vec<(Cube3, Option<Turn>)> {
        let next = |(cube, last): (Cube3, Option<Turn>)| {
            let turns = bits(self.moves.successors(last.map(Turn::index))).map(Turn::from_index);
            turns.map(move |turn| (cube.after([turn]), Some(turn)))
        };
        (0..TASK_TURNS[length])
            .fold(vec![(self.cube, None)], |starts, _| starts.into_iter().flat_map(next).collect())
    }

    fn list(
        &self,
        start: (Cube3, Option<Turn>),
        length: usize,
        more: usize,
        found: &mut impl FnMut(Spot),
    ) -> Result<(), Stop> {
        dispatch!(simd_level(), simd => if length > 0 {
            self.tables.ways_into_h(simd, start, length - TASK_TURNS[length], #[inline(always)] |ends| {
                for (cube, face) in ends {
                    match more {
                        0 => found(LAYOUT.spot(CubeVector::load(simd, cube))),
                        _ => self.extend(simd, cube, more, !(7 << (3 * face.index())), found)?,
                    }
                }
                self.context.cancel.check()
            })
        } else {
            if is_cube_in_h(&self.cube) {
                self.extend(simd, &self.cube, more, u64::MAX, found)?;
            }
            Ok(())
        })
    }

    /// Makes the turns of H at the end of a sequence.
    fn extend<S: Simd>(
        &self,
        simd: S,
        cube: &Cube3,
        more: usize,
        allowed: u64,
        found: &mut impl FnMut(Spot),
    ) -> Result<(), Stop> {
        if more >= MANY_MORE {
            self.context.cancel.check()?;
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let cube = CubeVector::load(simd, cube);
                if more == 0 {
                    found(LAYOUT.spot(cube));
                    return Ok(());
                }
                for (turn, step) in self.inside.iter().filter(|(turn, _)| allowed >> turn.index() & 1 == 1) {
                    let next = cube.permuted(CubeVector::load(simd, step));
                    match more {
                        1 => found(LAYOUT.spot(next)),
                        _ => self.extend(
                            simd,
                            &next.store(),
                            more - 1,
                            self.moves.successors(Some(turn.index())),
                            found,
                        )?,
                    }
                }
                Ok(())
            },
        )
    }
}
