//! A batch of phase 1's nodes, joined to the endings that fit them.

use cubewright_cube::CubeVector;
use fearless_simd::Simd;

use super::endings::{Bucket, Ending, Endings, matches};
use super::phase::{IntoH, Phase};
use super::trail::Node;
use super::turns::{Stroke, Turns};
use super::wave::BATCH;

pub const LEAVES: usize = 128;

/// A node's endings that are still to be looked at.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Cursor {
    next: u32,
    end: u32,
    fingerprint: u32,
    parent: u32,
}

/// Work space, which is kept from one cube to the next.
pub struct Joins {
    /// The arrivals as the endings see them: mapped, and without twists and flips, which an ending undoes.
    pub nodes: [Node; BATCH],
    pub symmetries: [u8; BATCH],
    buckets: [Bucket; BATCH],
    /// The strokes that each node's endings may start with.
    allowed: [u64; BATCH],
    cursors: [Cursor; BATCH],
    /// Ways into H, each an ending and the node that it follows.
    pub endings: [Ending; LEAVES],
    pub parents: [u8; LEAVES],
}

impl Joins {
    pub fn new() -> Joins {
        Joins {
            nodes: [Node::default(); BATCH],
            symmetries: [0; BATCH],
            buckets: [Bucket::default(); BATCH],
            allowed: [0; BATCH],
            cursors: [Cursor::default(); BATCH],
            endings: [Ending::default(); LEAVES],
            parents: [0; LEAVES],
        }
    }

    /// Makes a cursor for each node whose bucket is not empty, and returns how many. The nodes have `togo` of
    /// their `length` left.
    #[inline(always)]
    pub fn look_up<S: Simd>(
        &mut self,
        simd: S,
        (into_h, endings): (&IntoH, &Endings),
        turns: &Turns,
        nodes: &[Node],
        togo: usize,
        length: usize,
    ) -> usize {
        let nodes = &nodes[..nodes.len().min(BATCH)];
        let mut classes = [0; BATCH];
        for (i, node) in nodes.iter().enumerate() {
            let sighting = into_h.sight(CubeVector::load(simd, &node.cube));
            (self.symmetries[i], classes[i]) = (sighting.symmetry, sighting.class);
        }
        let place = turns.pace.place(length - togo);
        for (i, node) in nodes.iter().enumerate() {
            let symmetry = self.symmetries[i];
            let mapped =
                CubeVector::load(simd, &node.cube).mapped_without_twists(turns.symmetry(symmetry.into()));
            self.buckets[i] = endings.bucket(IntoH::key(mapped, classes[i]), togo);
            (self.nodes[i].cube, self.nodes[i].trail) = (mapped.unoriented().store(), node.trail);
            self.nodes[i].trail.set_view(
                place,
                symmetry,
                turns.mapped_face(symmetry.into(), node.trail.barred()),
            );
        }
        for (i, node) in nodes.iter().enumerate() {
            let bucket = self.buckets[i];
            let range = endings.range(bucket);
            self.cursors[i] = Cursor {
                next: range.start,
                end: range.end,
                fingerprint: bucket.fingerprint,
                parent: i as u32,
            };
            self.allowed[i] = turns.any.allowed(node.trail.after(), self.symmetries[i].into());
        }
        let mut kept = 0;
        for i in 0..nodes.len() {
            let cursor = self.cursors[i];
            self.cursors[kept % BATCH] = cursor;
            kept += usize::from(cursor.next < cursor.end);
        }
        kept
    }

    /// Collects endings that fit their nodes, until none is left or there is no more room, and returns how
    /// many. The cursors form a ring, as a wave's broods do.
    #[inline(always)]
    pub fn gather(&mut self, endings: &Endings, ring: &mut std::ops::Range<usize>) -> usize {
        let (mut head, mut tail, mut leaves) = (ring.start, ring.end, 0);
        while head < tail && leaves < LEAVES {
            let cursor = self.cursors[head % BATCH];
            head += 1;
            self.cursors[tail % BATCH] = cursor;
            self.cursors[tail % BATCH].next = cursor.next + 1;
            tail += usize::from(cursor.next + 1 < cursor.end);

            let ending = endings.all[cursor.next as usize];
            (self.endings[leaves], self.parents[leaves]) = (ending, cursor.parent as u8);
            let follows = self.allowed[cursor.parent as usize % BATCH] >> Stroke(ending[0]).slot() & 1 == 1;
            leaves += usize::from(follows & matches(&ending, cursor.fingerprint));
        }
        *ring = head..tail;
        leaves
    }
}
