//! The hot loop: a depth-first search that moves a batch of nodes at a time.
//!
//! There is a queue for each cost still to go, and a full one is drained into those below. That is
//! done in short passes over the batch, none with a branch that depends on a node: find each node's symmetry,
//! ask for each one's filter word, read the words, make the children. So the processor overlaps many nodes,
//! and the whole batch waits for memory at once.

use cubewright_cube::CubeVector;
use cubewright_search::Probe;
use fearless_simd::Simd;

use super::hunt::Halt;
use super::phase::Phase;
use super::tables::Pruning;
use super::trail::{Node, Trail};
use super::turns::{Stroke, Turns};

pub const BATCH: usize = 64;

/// A node's children that are still to be made.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Brood {
    /// As seen through the symmetry.
    turns: u64,
    symmetry: u8,
    class: u8,
    parent: u16,
}

pub struct Queue {
    nodes: [Node; BATCH],
    probes: [Probe; BATCH],
    broods: [Brood; BATCH],
    len: usize,
}

impl Queue {
    pub fn new() -> Queue {
        Queue {
            nodes: [Node::default(); BATCH],
            probes: [Probe::default(); BATCH],
            broods: [Brood::default(); BATCH],
            len: 0,
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// How many more nodes there is room for.
    #[inline(always)]
    pub fn room(&self) -> usize {
        BATCH - self.len
    }

    /// Adds a node, and returns its trail to be added to. There must be room.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, cube: CubeVector<S>, trail: &Trail) -> &mut Trail {
        let node = &mut self.nodes[self.len % BATCH];
        self.len += 1;
        (node.cube, node.trail) = (cube.store(), *trail);
        &mut node.trail
    }
}

/// What is done with the nodes that a wave has no more to do with.
pub trait Shore {
    /// Takes up to a batch of nodes with `togo` turns to go. Some may be nowhere near the goal.
    fn arrive(&mut self, nodes: &[Node], togo: usize) -> Result<(), Halt>;

    /// Counts nodes that are about to be expanded, and may end the search.
    fn count(&mut self, nodes: usize) -> Result<(), Halt>;
}

/// One phase's search. Its queues are passed as a slice, indexed by turns to go, and cut off after the one
/// that is meant.
pub struct Wave<'a, S, P> {
    pub simd: S,
    pub pruning: &'a Pruning<'a, P>,
    pub turns: &'a Turns,
    /// What a trail costs when it has no turns to go.
    pub length: usize,
}

impl<S: Simd, P: Phase> Wave<'_, S, P> {
    /// Takes every waiting node to the shore or to a dead end.
    pub fn flush(&self, queues: &mut [Queue], shore: &mut impl Shore) -> Result<(), Halt> {
        (0..queues.len()).rev().try_for_each(|togo| match queues[togo].len {
            0 => Ok(()),
            _ => self.drain(&mut queues[..=togo], shore),
        })
    }

    /// Replaces the nodes of the last queue by their children.
    #[inline(never)]
    pub fn drain(&self, queues: &mut [Queue], shore: &mut impl Shore) -> Result<(), Halt> {
        let (queue, lower) = queues.split_last_mut().expect("there is a queue to drain");
        let (len, togo) = (std::mem::take(&mut queue.len).min(BATCH), lower.len());
        if togo <= self.pruning.floor {
            return shore.arrive(&queue.nodes[..len], togo);
        }
        shore.count(len)?;
        self.simd.vectorize(
            #[inline(always)]
            || {
                let (near, solved) = self.sight(queue, len, togo);
                if solved {
                    shore.arrive(&queue.nodes[..len], togo)?;
                }
                let broods = self.prune(queue, near, togo);
                if let [(cost, _)] = self.turns.by_cost[..] {
                    return self.raise(queue, broods, togo, &mut lower[..=togo - cost], shore);
                }
                let all = queue.broods;
                for &(cost, mask) in self.turns.by_cost.iter().filter(|&&(cost, _)| cost <= togo) {
                    let mut kept = 0;
                    for brood in &all[..broods] {
                        queue.broods[kept % BATCH] = Brood { turns: brood.turns & mask, ..*brood };
                        kept += usize::from(brood.turns & mask != 0);
                    }
                    self.raise(queue, kept, togo, &mut lower[..=togo - cost], shore)?;
                }
                Ok(())
            },
        )
    }

    /// Puts the children of the first `broods` in the last of the `lower` queues, which is drained when full.
    #[inline(always)]
    fn raise(
        &self,
        queue: &mut Queue,
        broods: usize,
        togo: usize,
        lower: &mut [Queue],
        shore: &mut impl Shore,
    ) -> Result<(), Halt> {
        let (mut ring, next) = (0..broods, lower.len() - 1);
        while !ring.is_empty() {
            self.breed(queue, &mut ring, &mut lower[next], self.turns.pace.place(self.length - togo));
            if lower[next].room() == 0 {
                self.drain(lower, shore)?;
            }
        }
        Ok(())
    }

    /// Makes a brood for each node that its coordinate does not rule out. Returns how many, and whether a
    /// node may be at the goal.
    #[inline(always)]
    fn sight(&self, queue: &mut Queue, len: usize, togo: usize) -> (usize, bool) {
        let (phase, rule) = (self.pruning.phase, P::rule(self.turns));
        let (table, strokes) = (self.turns, self.turns.pace.place(togo));
        let (mut kept, mut nearest) = (0, u8::MAX);
        for (parent, node) in queue.nodes[..len].iter().enumerate() {
            let sighting = phase.sight(CubeVector::load(self.simd, &node.cube));
            let turns = rule.allowed(node.trail.after(), sighting.symmetry.into())
                & table.open(node.trail.barred(), sighting.symmetry.into());
            queue.broods[kept % BATCH] =
                Brood { turns, symmetry: sighting.symmetry, class: sighting.class, parent: parent as u16 };
            kept += usize::from(usize::from(sighting.distance) <= strokes);
            nearest = nearest.min(sighting.distance);
        }
        (kept.min(BATCH), P::MAY_END_EARLY && nearest == 0)
    }

    /// Takes out of the broods each turn that cannot lead to the goal in time. Returns how many have any left.
    #[inline(always)]
    fn prune(&self, queue: &mut Queue, broods: usize, togo: usize) -> usize {
        let Some(filter) = self.pruning.filter(togo) else { return broods };
        let turns = self.turns;
        for (brood, probe) in queue.broods[..broods].iter().zip(&mut queue.probes) {
            let cube = CubeVector::load(self.simd, &queue.nodes[usize::from(brood.parent) % BATCH].cube);
            let mapped = cube.mapped_without_twists(turns.symmetry(brood.symmetry.into()));
            *probe = filter.probe(P::key(mapped, brood.class));
        }
        for (brood, &probe) in queue.broods[..broods].iter_mut().zip(&queue.probes) {
            brood.turns &= filter.moves(probe);
        }
        let mut kept = 0;
        for place in 0..broods {
            let brood = queue.broods[place];
            queue.broods[kept % BATCH] = brood;
            kept += usize::from(brood.turns != 0);
        }
        kept
    }

    /// Makes children until none is left or `next` is full. The broods form a ring: each gives up one child
    /// and, if it has more, goes to the back.
    #[inline(always)]
    fn breed(&self, queue: &mut Queue, ring: &mut std::ops::Range<usize>, next: &mut Queue, place: usize) {
        let (turns, mut head, mut tail) = (self.turns, ring.start, ring.end);
        let first = head;
        for child in &mut next.nodes[next.len..] {
            if head == tail {
                break;
            }
            let brood = queue.broods[head % BATCH];
            head += 1;
            let others = brood.turns & brood.turns.wrapping_sub(1);
            queue.broods[tail % BATCH] = brood;
            queue.broods[tail % BATCH].turns = others;
            tail += usize::from(others != 0);

            let parent = &queue.nodes[usize::from(brood.parent) % BATCH];
            let turn = turns.unmapped(brood.symmetry.into(), Stroke(brood.turns.trailing_zeros() as u8));
            let cube =
                CubeVector::load(self.simd, &parent.cube) * CubeVector::load(self.simd, turns.cube(turn));
            (child.cube, child.trail) = (cube.store(), parent.trail);
            child.trail.put(place, turn);
        }
        next.len += head - first;
        *ring = head..tail;
    }
}
