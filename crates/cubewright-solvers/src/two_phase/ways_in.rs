//! Every way into H of one length.

use cubewright_cube::{Cube3, CubeVector, Face, Turn};
use cubewright_search::Stop;
use cubewright_search::packed::EACH_BYTE;
use fearless_simd::Simd;

use super::hunt::Halt;
use super::joins::{Joins, LEAVES};
use super::tables::{Phases, Tables};
use super::trail::{Direction, Node, Trail};
use super::turns::{After, Stroke};
use super::wave::{Queue, Shore, Wave};
use crate::Turning;

struct Arrivals<'a, S, F> {
    simd: S,
    phases: &'a Phases<'a>,
    joins: Box<Joins>,
    length: usize,
    ends: Vec<(Cube3, Face)>,
    found: F,
}

impl Tables {
    /// Finds the canonical sequences of `length` face turns that follow `last`, take `cube` into H, and end with
    /// a quarter turn of a side. Gives `found` a batch at a time of the cubes that they make, each with the face
    /// that turned last. A sequence that is not canonical may be among them.
    ///
    /// # Panics
    ///
    /// If `length` is 0 or past 20, or the tables are not for half turns.
    pub fn ways_into_h<S: Simd>(
        &self,
        simd: S,
        (cube, last): (Cube3, Option<Turn>),
        length: usize,
        found: impl FnMut(&[(Cube3, Face)]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let phases = &self.phases();
        assert!((1..=20).contains(&length) && phases.turns.prices == Turning::Half.into());
        let mut queues: Vec<_> = (0..=length).map(|_| Queue::new()).collect();
        let trail =
            queues[length].push(CubeVector::load(simd, &cube), &Trail::new(Direction::default(), None));
        trail.set_after(last.map_or(After::NOTHING, |turn| After::stroke(turn.into())));
        let ends = Vec::with_capacity(2 * LEAVES);
        let mut shore = Arrivals { simd, phases, joins: Box::new(Joins::new()), length, ends, found };
        match (Wave { simd, pruning: &phases.into_h, turns: phases.turns, length })
            .flush(&mut queues, &mut shore)
        {
            Err(Halt::Stopped(stop)) => Err(stop),
            _ => Ok(()),
        }
    }
}

impl<S: Simd, F: FnMut(&[(Cube3, Face)]) -> Result<(), Stop>> Shore for Arrivals<'_, S, F> {
    fn arrive(&mut self, nodes: &[Node], togo: usize) -> Result<(), Halt> {
        let (simd, turns, endings) = (self.simd, self.phases.turns, self.phases.endings);
        simd.vectorize(
            #[inline(always)]
            || {
                let joins = &mut *self.joins;
                let mut ring = 0..joins.look_up(
                    simd,
                    (self.phases.into_h.phase, endings),
                    turns,
                    nodes,
                    togo,
                    self.length,
                );
                while !ring.is_empty() {
                    let leaves = joins.gather(endings, &mut ring);
                    for (ending, &parent) in joins.endings[..leaves].iter().zip(&joins.parents) {
                        let (symmetry, mut last) = (joins.symmetries[usize::from(parent)].into(), Stroke(0));
                        let mut cube = CubeVector::load(simd, &nodes[usize::from(parent)].cube);
                        for &turn in &ending[..togo] {
                            last = turns.unmapped(symmetry, Stroke(turn));
                            cube = cube * CubeVector::load(simd, turns.cube(last));
                        }
                        // Only the fingerprint has matched so far.
                        let [edges, slice, corners] = cube.words();
                        if edges & (0x18 * EACH_BYTE) | (slice | corners) & (0x30 * EACH_BYTE) == 0 {
                            let other = cube.permuted(CubeVector::load(simd, turns.square(last)));
                            let face = turns.of_stroke(last)[0].face();
                            self.ends.extend([(cube.store(), face), (other.store(), face)]);
                        }
                    }
                    (self.found)(&self.ends).map_err(Halt::Stopped)?;
                    self.ends.clear();
                }
                Ok(())
            },
        )
    }

    fn count(&mut self, _nodes: usize) -> Result<(), Halt> {
        Ok(())
    }
}
