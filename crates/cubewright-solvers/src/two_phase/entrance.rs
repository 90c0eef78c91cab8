//! Where phase 1 ends and phase 2 starts: nodes are joined to their endings, and become cubes in H.

use std::time::Instant;

use cubewright_cube::{Cube3, CubeVector};
use fearless_simd::Simd;

use super::endings::{Ending, Endings, LAST, MOST_STROKES};
use super::hunt::{Halt, Tally};
use super::joins::Joins;
use super::phase::{InsideH, IntoH, is_cube_in_h};
use super::trail::{Node, Reversed};
use super::turns::{After, Stroke};
use super::wave::{BATCH, Queue, Shore, Wave};

pub struct Entrance<'a, S> {
    pub into_h: &'a IntoH,
    pub endings: &'a Endings,
    pub joins: &'a mut Joins,
    /// Phase 2.
    pub wave: Wave<'a, S, InsideH>,
    pub queues: &'a mut [Queue],
    /// Each phase's account.
    pub tallies: [Tally<'a>; 2],
}

impl<S: Simd> Shore for Entrance<'_, S> {
    fn arrive(&mut self, nodes: &[Node], togo: usize) -> Result<(), Halt> {
        self.count(nodes.len())?;
        self.wave.simd.vectorize(
            #[inline(always)]
            || {
                if togo == 0 {
                    // The cube is in H already, and its one ending is the empty one.
                    return nodes.iter().try_for_each(|node| {
                        (self.joins.nodes[0], self.joins.parents[0]) = (*node, 0);
                        self.phase_2(1, 0, 0)
                    });
                }
                let mut ring = 0..self.joins.look_up(
                    self.wave.simd,
                    (self.into_h, self.endings),
                    self.wave.turns,
                    nodes,
                    togo,
                    self.tallies[0].outside,
                );
                let places = self.wave.turns.pace.place(togo);
                while !ring.is_empty() {
                    let mut leaves = self.joins.gather(self.endings, &mut ring);
                    if self.tallies[0].hunt.barred.is_some() {
                        leaves = self.drop_barred(leaves, places);
                    }
                    if self.is_roomy() {
                        leaves = self.drop_strays(nodes, leaves, places);
                    }
                    self.phase_2(leaves, self.wave.turns.pace.place(self.tallies[0].outside - togo), places)?;
                }
                Ok(())
            },
        )
    }

    fn count(&mut self, nodes: usize) -> Result<(), Halt> {
        self.tallies[0].count(nodes)
    }
}

impl<S: Simd> Entrance<'_, S> {
    /// Keeps the first `leaves` endings that pass a test with their node's place, and returns how many they are.
    #[inline(always)]
    fn retain(&mut self, leaves: usize, test: impl Fn(&Joins, Ending, usize) -> bool) -> usize {
        let mut kept = 0;
        for leaf in 0..leaves {
            let (ending, parent) = (self.joins.endings[leaf], self.joins.parents[leaf]);
            (self.joins.endings[kept], self.joins.parents[kept]) = (ending, parent);
            kept += usize::from(test(self.joins, ending, usize::from(parent) % BATCH));
        }
        kept
    }

    /// The tables are those of all six faces.
    fn drop_barred(&mut self, leaves: usize, places: usize) -> usize {
        let turns = self.wave.turns;
        self.retain(leaves, |joins, ending, parent| {
            let used = ending[..places].iter().fold(0, |used, &stroke| used | 1 << Stroke(stroke).slot());
            used & !(turns.open(joins.nodes[parent].trail.barred(), 0) | 1 << Stroke::GAP.slot()) == 0
        })
    }

    /// Drops the endings that only their fingerprints matched. A stray costs little, unless it starts a deep phase 2
    /// that can never succeed.
    #[cold]
    fn drop_strays(&mut self, nodes: &[Node], leaves: usize, places: usize) -> usize {
        let turns = self.wave.turns;
        self.retain(leaves, |joins, ending, parent| {
            let unmapped = |&stroke| turns.unmapped(joins.symmetries[parent].into(), Stroke(stroke));
            let word = ending[..places].iter().flat_map(|stroke| turns.of_stroke(unmapped(stroke)));
            is_cube_in_h(&nodes[parent].cube.after(word.copied()))
        })
    }

    /// How long a phase 2 is still wanted. Where there is room to spare, other ways into H are quicker than one that
    /// is beyond the filters, unless the cube is very near H.
    #[inline(always)]
    fn room(&self) -> usize {
        let Tally { hunt, outside, .. } = self.tallies[0];
        let room = hunt.longest().saturating_sub(outside);
        if self.is_roomy() && outside > self.wave.turns.pace.floor {
            room.min(self.wave.pruning.reach)
        } else {
            room
        }
    }

    #[inline(always)]
    fn is_roomy(&self) -> bool {
        let Tally { hunt, outside, .. } = self.tallies[0];
        hunt.longest() > outside + self.wave.turns.pace.roomy
    }

    /// Tries phase 2 after each of the first `leaves` ways into H, whose endings take `length` places from `place`.
    #[inline(always)]
    fn phase_2(&mut self, leaves: usize, place: usize, length: usize) -> Result<(), Halt> {
        let start = Instant::now();
        // The shortest phase 2 must come first where a long one would end the hunt, or is beyond the filters.
        let Tally { hunt, outside, .. } = self.tallies[0];
        let deepens = self.is_roomy()
            && (hunt.would_settle_for(outside + self.wave.turns.pace.roomy / 4)
                || self.room() > self.wave.pruning.reach);
        let (mut togo, mut result) = (if deepens { 0 } else { self.room() }, Ok(()));
        while togo <= self.room() && result.is_ok() {
            // Nearly every ending is of full length, and a constant unrolls its replay.
            result = if length == MOST_STROKES {
                self.finish(leaves, place, MOST_STROKES, togo)
            } else {
                self.finish(leaves, place, length, togo)
            };
            togo += 1;
        }
        self.tallies[1].effort.time += start.elapsed();
        result
    }

    /// Looks for a phase 2 of at most `togo`, with the stroke on each side of it made both ways.
    #[inline(always)]
    fn finish(&mut self, leaves: usize, place: usize, length: usize, togo: usize) -> Result<(), Halt> {
        let (simd, turns, joins) = (self.wave.simd, self.wave.turns, &*self.joins);
        let (shore, queues) = (&mut self.tallies[1], &mut self.queues[..=togo]);
        self.wave.length = shore.outside + togo;
        shore.length = self.wave.length;
        for (ending, &parent) in joins.endings[..leaves].iter().zip(&joins.parents) {
            if queues[togo].room() < 4 {
                self.wave.drain(queues, shore)?;
            }
            let (queue, parent) = (&mut queues[togo], usize::from(parent) % BATCH);
            let Node { cube, trail } = &joins.nodes[parent];
            let mut cube = CubeVector::load(simd, cube);
            if length == 0 {
                queue.push(cube, trail);
                continue;
            }
            let last = Stroke(ending[LAST] % 64);
            for &turn in &ending[..length] {
                cube = cube.permuted(CubeVector::load(simd, turns.permutation(Stroke(turn))));
            }
            let other = cube.permuted(CubeVector::load(simd, turns.square(last)));
            let after = After::phase_1(last);
            let mut push = |cube, last_turn, premove| {
                let copy = queue.push(cube, trail);
                copy.put_ending(place, ending, trail.barred(), Reversed { last_turn, premove });
                copy.set_after(after);
            };
            push(cube, false, false);
            push(other, true, false);
            if let Some(premove) = trail.inner_premove() {
                let half: &Cube3 = turns.square(turns.mapped(joins.symmetries[parent].into(), premove));
                push(CubeVector::load(simd, half).permuted(cube), false, true);
                push(CubeVector::load(simd, half).permuted(other), true, true);
            }
        }
        self.wave.flush(queues, shore)
    }
}
