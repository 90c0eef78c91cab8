//! The classes of any small cube under any moves, as numbered stickers.
//!
//! A frame renames the stickers by one symmetry and moves them by another. Where the cube is held still, those are
//! the same. Where it may be held anyhow, the first is whichever leaves one corner at home.
//!
//! The 4x4x4's centres take their face's least number. Its positions have no inverses, so the second mark is
//! handed on from parent to child: it is the set of first moves.

use cubewright_cube::{Pieces, Size, Stickers, Symmetry};
use cubewright_search::bits;
use zerocopy::native_endian::U64;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::{Class, Group, Marks, Model, Stabiliser};

/// `N` is the number of stickers, rounded up to whole words. The extra ones never move.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Numbered<const N: usize> {
    stickers: [u8; N],
    marks: [U64; 2],
}

impl<const N: usize> Class for Numbered<N> {
    fn is_vacant(&self) -> bool {
        // No two stickers along a cube's edge have one number.
        self.stickers[0] == self.stickers[1]
    }

    fn hash(&self) -> u64 {
        twox_hash::XxHash3_64::oneshot(&self.stickers)
    }

    fn is(&self, other: &Self) -> bool {
        self.stickers == other.stickers
    }

    fn marks(&self) -> Marks {
        self.marks.map(U64::get)
    }

    fn mark(&mut self, [nearer, inverse_nearer]: Marks) {
        self.marks = [self.marks[0] | nearer, self.marks[1] | inverse_nearer];
    }
}

struct Mapping<const N: usize> {
    /// For each place, where its sticker comes from.
    sources: [u8; N],
    /// For each number, its new one.
    names: [u8; N],
    moves: Vec<u64>,
    /// For each sticker that this brings to place 0, the mapping that is to rename the stickers.
    partners: [u8; N],
}

pub struct Plain<const N: usize> {
    solved: [u8; N],
    moves: Vec<[u8; N]>,
    inverses: Vec<usize>,
    mappings: Vec<Mapping<N>>,
    sides: usize,
}

/// A position or its inverse, and the mappings that rename and move its stickers.
#[derive(Clone, Copy)]
struct Frame {
    side: u8,
    renaming: u8,
    moving: u8,
}

fn inverse<const N: usize>(stickers: &[u8; N]) -> [u8; N] {
    let mut inverse = [0; N];
    (0..).zip(stickers).for_each(|(place, &sticker)| inverse[usize::from(sticker)] = place);
    inverse
}

fn then<const N: usize>(stickers: &[u8; N], sources: &[u8; N]) -> [u8; N] {
    sources.map(|source| stickers[usize::from(source)])
}

impl<const N: usize> Plain<N> {
    pub fn new(group: &Group) -> Self {
        let (size, numbered) = (group.size, Stickers::numbered(group.size));
        let padded = |stickers: &Stickers<u32>| -> [u8; N] {
            std::array::from_fn(|place| {
                stickers.labels().get(place).map_or(place as u8, |&number| number as u8)
            })
        };
        let mut solved = padded(&numbered);
        if size == Size::FOUR {
            Pieces::of(size).centres[0].iter().for_each(|&place| solved[place] = (place / 16 * 16 + 5) as u8);
        }
        let symmetries: Vec<Symmetry> = group.symmetries().collect();
        let sources: Vec<_> = symmetries.iter().map(|&symmetry| padded(&numbered.mapped(symmetry))).collect();
        let mapping = |own: usize| {
            let takes_home = |other: usize, sticker: usize| {
                usize::from(sources[other][0]) == sticker
                    && symmetries[other].is_reflection() == symmetries[own].is_reflection()
            };
            let partner = |sticker| {
                (0..sources.len()).find(|&other| group.up_to_rotation && takes_home(other, sticker))
            };
            Mapping {
                sources: sources[own],
                names: then(&solved, &inverse(&sources[own])),
                moves: group.mapped(symmetries[own]).unwrap_or_default(),
                partners: std::array::from_fn(|sticker| partner(sticker).unwrap_or(own) as u8),
            }
        };
        Plain {
            solved,
            moves: group.moves.iter().map(|&turn| padded(&numbered.after(&[turn]))).collect(),
            inverses: group.inverses(),
            mappings: (0..symmetries.len()).map(mapping).collect(),
            sides: group.sides(),
        }
    }

    /// The class of a position, and the frames that show it.
    fn class(&self, stickers: [u8; N], marks: Marks, frames: &mut Vec<Frame>) -> Numbered<N> {
        let both = [stickers, if self.sides == 2 { inverse(&stickers) } else { stickers }];
        let mapping = |index: u8| &self.mappings[usize::from(index)];
        let shown = |frame: Frame, place: usize| {
            let sticker = both[usize::from(frame.side)][usize::from(mapping(frame.moving).sources[place])];
            mapping(frame.renaming).names[usize::from(sticker)]
        };
        frames.clear();
        for (side, stickers) in (0..).zip(&both[..self.sides]) {
            frames.extend((0..).zip(&self.mappings).map(|(moving, Mapping { sources, partners, .. })| {
                Frame { side, renaming: partners[usize::from(stickers[usize::from(sources[0])])], moving }
            }));
        }
        let mut seen = [0; 2 * Symmetry::COUNT];
        for place in (1..N).chain([0]) {
            let (mut greatest, mut kept) = (0, 0);
            for (seen, &frame) in seen.iter_mut().zip(frames.iter()) {
                *seen = shown(frame, place);
                greatest = greatest.max(*seen);
            }
            for index in 0..frames.len() {
                frames[kept] = frames[index];
                kept += usize::from(seen[index] == greatest);
            }
            frames.truncate(kept);
            if kept == 1 {
                break;
            }
        }
        let mut class = Numbered {
            stickers: std::array::from_fn(|place| shown(frames[0], place)),
            marks: [U64::ZERO; 2],
        };
        for &Frame { side, renaming, moving } in frames.iter() {
            let mapped = |by: u8, moves: u64| bits(moves).map(|index| mapping(by).moves[index]).sum();
            let side = usize::from(side);
            class.mark([mapped(moving, marks[side]), mapped(renaming, marks[1 - side])]);
        }
        class
    }
}

impl<const N: usize> Model for Plain<N> {
    type Class = Numbered<N>;

    fn after(&self, class: Option<&Numbered<N>>, moves: &[usize]) -> Numbered<N> {
        let start = class.map_or(self.solved, |class| class.stickers);
        let end = moves.iter().fold(start, |stickers, &index| then(&stickers, &self.moves[index]));
        self.class(end, [0; 2], &mut Vec::new())
    }

    fn neighbours(&self, class: &Numbered<N>, moves: Marks, list: &mut Vec<Numbered<N>>) {
        let mut frames = Vec::with_capacity(2 * Symmetry::COUNT);
        for (stickers, moves) in [class.stickers, inverse(&class.stickers)].iter().zip(moves) {
            for index in bits(moves) {
                let first_moves = match class.marks()[1] {
                    _ if self.sides == 2 => 0,
                    0 => 1 << index,
                    known => known,
                };
                let marks = [1 << self.inverses[index], first_moves];
                list.push(self.class(then(stickers, &self.moves[index]), marks, &mut frames));
            }
        }
    }

    fn stabiliser(&self, class: &Numbered<N>) -> Stabiliser {
        let mut frames = Vec::with_capacity(2 * Symmetry::COUNT);
        self.class(class.stickers, [0; 2], &mut frames);
        let symmetries = frames.iter().filter(|frame| frame.side == 0).count();
        Stabiliser { symmetries, is_self_inverse: symmetries < frames.len() }
    }
}
