//! The heads, tails and endings, as numbers for the kernels.

use std::ops::Range;

use cubecl::prelude::*;
use cubewright_solvers::Turning;
use cubewright_solvers::optimal::device::{Member, STATES, Task, rows};

use crate::card::{Buffer, Card};
use crate::cube::words;

/// A thread asks about so many groups at most, so a root with more is made several times, each with a share of them.
pub const MOST_GROUPS: u32 = 32;
/// A task's words: its suffix, its cube, and two to a word its first root, first head, first ending, number of endings,
/// tails' row, and shares.
pub const TASK: usize = 9;

#[derive(CubeLaunch, CubeType)]
pub struct Lists {
    /// Each row's first group.
    pub rows: Array<u32>,
    /// The inverse of a member of each group, noted with its first member.
    pub groups: Array<u64>,
    /// Each member's cube, noted with the state after it.
    pub members: Array<u64>,
}

pub struct Catalogue {
    rows: Buffer<u32>,
    groups: Buffer<u64>,
    members: Buffer<u64>,
    /// Each member's steps.
    pub steps: Vec<Vec<u8>>,
    /// Each row's members.
    spans: Vec<Range<usize>>,
    /// For each kind, the shares that its widest row needs.
    shares: Vec<usize>,
}

/// Where each list starts, and where the last ends.
fn starts(lengths: impl Iterator<Item = usize>) -> Vec<usize> {
    let ends = lengths.scan(0, |end, length| {
        *end += length;
        Some(*end)
    });
    [0].into_iter().chain(ends).collect()
}

impl Catalogue {
    pub fn new<R: Runtime>(card: &Card<R>, turning: Turning) -> Catalogue {
        let rows = rows(turning);
        let (groups, members) = (|| rows.iter().flatten(), || rows.iter().flatten().flatten());
        let (first_groups, first_members) =
            (starts(rows.iter().map(Vec::len)), starts(groups().map(Vec::len)));
        let inverses = groups().map(|group| group[0].pair.inverse).chain([cubewright_cube::Cube3::SOLVED]);
        let shares = |kind: &[Vec<Vec<Member>>]| {
            kind.iter().map(|row| row.len().div_ceil(MOST_GROUPS as usize)).fold(1, usize::max)
        };
        Catalogue {
            rows: card.upload(&Vec::from_iter(first_groups.iter().map(|&group| group as u32))),
            groups: card.upload(&Vec::from_iter(
                inverses.zip(&first_members).flat_map(|(cube, &first)| words(&cube, first)),
            )),
            members: card.upload(&Vec::from_iter(
                members().flat_map(|member| words(&member.pair.cube, member.state.into())),
            )),
            steps: members().map(|member| member.steps.clone()).collect(),
            spans: first_groups.windows(2).map(|row| first_members[row[0]]..first_members[row[1]]).collect(),
            shares: rows.chunks(STATES).map(shares).collect(),
        }
    }

    pub fn lists<R: Runtime>(&self) -> ListsLaunch<R> {
        ListsLaunch::new(self.rows.arg(), self.groups.arg(), self.members.arg())
    }

    /// How many roots a task has.
    pub fn roots(&self, task: &Task) -> usize {
        self.spans[task.heads].len() * self.spans[task.endings].len() * self.shares[task.tails / STATES]
    }

    /// The tasks' words, and each one's first root, and then the number of roots.
    pub fn encode(&self, tasks: &[Task]) -> (Vec<u64>, Vec<usize>) {
        let first_roots = starts(tasks.iter().map(|task| self.roots(task)));
        let encode = |(task, &first): (&Task, &usize)| {
            let (heads, endings) = (&self.spans[task.heads], &self.spans[task.endings]);
            let numbers = [
                (first, heads.start),
                (endings.start, endings.len()),
                (task.tails, self.shares[task.tails / STATES]),
            ];
            [
                task.suffix.words(),
                task.cube.words(),
                numbers.map(|(low, high)| low as u64 | (high as u64) << 32),
            ]
        };
        (tasks.iter().zip(&first_roots).flat_map(encode).flatten().collect(), first_roots)
    }
}
