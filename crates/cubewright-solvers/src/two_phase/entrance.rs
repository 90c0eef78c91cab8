//! Where phase 1 ends and phase 2 starts: nodes are joined to their endings, and become cubes in H.

use std::time::Instant;

use cubewright_cube::{Cube3, CubeVector};
use fearless_simd::Simd;

use super::endings::{DEPTH, Endings};
use super::hunt::{Halt, Tally};
use super::joins::Joins;
use super::phase::{InsideH, IntoH};
use super::trail::{Node, Reversed};
use super::turns::{After, TurnByte};
use super::wave::{BATCH, Queue, Shore, Wave};

/// No position of H needs more half turns of H, nor more quarter turns.
const DIAMETERS_OF_H: [usize; 2] = [18, 30];
/// With room for more than this, nearly any way into H will do, and the first phase 2 that fits would be
/// needlessly long.
const ROOMY: [usize; 2] = [12, 18];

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
                        self.phase_2(1, 0)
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
                while !ring.is_empty() {
                    let mut leaves = self.joins.gather(self.endings, &mut ring);
                    if self.is_roomy() {
                        leaves = self.drop_strays(nodes, leaves, togo);
                    }
                    self.phase_2(leaves, togo)?;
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
    /// Drops the endings that only their fingerprints matched, and returns how many are left. A stray costs
    /// little, unless it starts a deep phase 2 that can never succeed.
    #[cold]
    fn drop_strays(&mut self, nodes: &[Node], leaves: usize, length: usize) -> usize {
        let (turns, joins) = (self.wave.turns, &mut *self.joins);
        let mut kept = 0;
        for leaf in 0..leaves {
            let (ending, parent) = (joins.endings[leaf], joins.parents[leaf]);
            let symmetry = joins.symmetries[usize::from(parent)].into();
            let word = ending[..length]
                .iter()
                .map(|&turn| TurnByte(turn))
                .filter(|turn| turn.slot() != TurnByte::GAP.slot());
            let word = word.map(|turn| turns.unmapped(symmetry, turn).turn());
            (joins.endings[kept], joins.parents[kept]) = (ending, parent);
            kept += usize::from(IntoH::is_goal(&nodes[usize::from(parent)].cube.after(word)));
        }
        kept
    }

    /// How long a phase 2 is still wanted.
    #[inline(always)]
    fn room(&self) -> usize {
        let Tally { hunt, outside, .. } = self.tallies[0];
        hunt.longest().saturating_sub(outside).min(DIAMETERS_OF_H[self.wave.turns.turning as usize])
    }

    #[inline(always)]
    fn is_roomy(&self) -> bool {
        self.room() > ROOMY[self.wave.turns.turning as usize]
    }

    /// Tries phase 2 after each of the first `leaves` ways into H, whose endings have `length` turns.
    #[inline(always)]
    fn phase_2(&mut self, leaves: usize, length: usize) -> Result<(), Halt> {
        let start = Instant::now();
        let (mut togo, mut result) = (if self.is_roomy() { 0 } else { self.room() }, Ok(()));
        while togo <= self.room() && result.is_ok() {
            // Nearly every ending is of full length, and a constant unrolls its replay.
            result = if length == DEPTH {
                self.finish(leaves, DEPTH, togo)
            } else {
                self.finish(leaves, length, togo)
            };
            togo += 1;
        }
        self.tallies[1].effort.time += start.elapsed();
        result
    }

    /// Looks for a phase 2 of at most `togo` turns, with the quarter turn on each side of it made both ways.
    #[inline(always)]
    fn finish(&mut self, leaves: usize, length: usize, togo: usize) -> Result<(), Halt> {
        let (simd, turns, joins) = (self.wave.simd, self.wave.turns, &*self.joins);
        let (shore, queues) = (&mut self.tallies[1], &mut self.queues[..=togo]);
        let place = shore.outside - length;
        self.wave.length = shore.outside + togo;
        shore.length = self.wave.length;
        for (ending, &parent) in joins.endings[..leaves].iter().zip(&joins.parents) {
            if queues[togo].room() < 4 {
                self.wave.drain(queues, shore)?;
            }
            let (queue, parent) = (&mut queues[togo], usize::from(parent) % BATCH);
            let Node { cube, trail } = &joins.nodes[parent];
            let mut cube = CubeVector::load(simd, cube);
            let Some(&last) = ending[..length].last() else {
                queue.push(cube, trail);
                continue;
            };
            for &turn in &ending[..length] {
                cube = cube.permuted(CubeVector::load(simd, turns.permutation(TurnByte(turn))));
            }
            let other = cube.permuted(CubeVector::load(simd, turns.half_turn(TurnByte(last))));
            let after = After::phase_1(TurnByte(last));
            let mut push = |cube, last_turn, premove| {
                let trail = queue.push(cube, trail);
                trail.put_ending(place, ending, Reversed { last_turn, premove });
                trail.set_after(after);
            };
            push(cube, false, false);
            push(other, true, false);
            if let Some(premove) = trail.inner_premove() {
                let half: &Cube3 = turns.half_turn(turns.mapped(joins.symmetries[parent].into(), premove));
                push(CubeVector::load(simd, half).permuted(cube), false, true);
                push(CubeVector::load(simd, half).permuted(other), true, true);
            }
        }
        self.wave.flush(queues, shore)
    }
}
