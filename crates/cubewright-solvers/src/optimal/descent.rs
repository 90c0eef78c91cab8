//! From stems, through their tails, down to solutions.
//!
//! A level is two passes of reads with no branch that depends on a cube. The first asks about each group of
//! tails, by the inverse cube. The second asks about each member of the groups that passed, by the cube itself.
//! What is left become the stems of the next level.

use cubewright_cube::{Cube3, CubeVector};
use cubewright_search::SetFilter;
use fearless_simd::Simd;

use super::sieve::{PASS, Questions, Sieve, Tag};
use super::steps::{LONGEST, Pair};
use super::tables::Pruning;
use super::tails::Tails;

/// A cube that some of a solution's steps have been made on.
#[derive(Clone, Copy)]
pub struct Stem {
    pub pair: Pair,
    /// Those steps, each in its place in the solution.
    pub steps: [u8; LONGEST],
    /// The state of the automaton where the next step goes.
    pub state: u8,
    /// Which of several cubes it comes from.
    pub owner: u16,
}

/// One level's work space.
pub struct Level {
    groups: Box<Questions>,
    members: Box<Questions>,
    stems: Vec<Stem>,
}

impl Level {
    pub fn new() -> Level {
        Level { groups: Box::new(Questions::new()), members: Box::new(Questions::new()), stems: Vec::new() }
    }
}

/// Who is told what a descent finds. Either call may end it.
pub trait Watcher {
    type Halt;

    fn solved(&mut self, stem: &Stem) -> Result<(), Self::Halt>;

    fn count(&mut self, reads: usize) -> Result<(), Self::Halt>;
}

pub struct Descent<'a, S> {
    pub simd: S,
    pub pruning: &'a Pruning<'a>,
    /// Tails of any one step.
    pub single: &'a Tails,
}

impl<S: Simd> Descent<'_, S> {
    /// Follows each stem by each tail, put at `place`, and then by every way to solved in as many steps as
    /// there are `levels` after the first.
    pub fn descend<W: Watcher>(
        &self,
        mut stems: &[Stem],
        tails: &Tails,
        place: usize,
        levels: &mut [Level],
        watcher: &mut W,
    ) -> Result<(), W::Halt> {
        let (level, lower) = levels.split_last_mut().expect("there is a level for no steps to go");
        let filter = &self.pruning.filters[lower.len()];
        while !stems.is_empty() {
            let (taken, passed) = self.sift_groups(stems, tails, filter, &mut level.groups, watcher)?;
            let mut groups = &level.groups.tags[..passed];
            while !groups.is_empty() {
                let (taken, passed) =
                    self.sift_members(stems, groups, tails, filter, &mut level.members, watcher)?;
                groups = &groups[taken..];
                self.grow(stems, &level.members.tags[..passed], tails, place, &mut level.stems);
                if lower.is_empty() {
                    level
                        .stems
                        .iter()
                        .filter(|stem| stem.pair.cube == Cube3::SOLVED)
                        .try_for_each(|stem| watcher.solved(stem))?;
                } else {
                    self.descend(&level.stems, self.single, place + tails.length, lower, watcher)?;
                }
            }
            stems = &stems[taken..];
        }
        Ok(())
    }

    /// Returns how many stems it took, and how many of their groups passed.
    #[inline(never)]
    fn sift_groups<W: Watcher>(
        &self,
        stems: &[Stem],
        tails: &Tails,
        filter: &SetFilter<'_>,
        questions: &mut Questions,
        watcher: &mut W,
    ) -> Result<(usize, usize), W::Halt> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut taken = 0;
                let mut sieve = Sieve::new(self.simd, self.pruning.corners, filter, questions);
                for stem in stems.iter().take(PASS) {
                    let inverses = &tails.after[usize::from(stem.state)].inverses;
                    if sieve.asked + inverses.len() > PASS {
                        break;
                    }
                    let inverse = CubeVector::load(self.simd, &stem.pair.inverse);
                    for (group, tail) in inverses.iter().enumerate() {
                        sieve.ask(
                            CubeVector::load(self.simd, tail) * inverse,
                            Tag { stem: taken as u16, tail: group as u16 },
                        );
                    }
                    taken += 1;
                }
                watcher.count(sieve.asked).map(|()| (taken, sieve.finish()))
            },
        )
    }

    /// Returns how many groups it took, and how many of their members passed.
    #[inline(never)]
    fn sift_members<W: Watcher>(
        &self,
        stems: &[Stem],
        groups: &[Tag],
        tails: &Tails,
        filter: &SetFilter<'_>,
        questions: &mut Questions,
        watcher: &mut W,
    ) -> Result<(usize, usize), W::Halt> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut taken = 0;
                let mut sieve = Sieve::new(self.simd, self.pruning.corners, filter, questions);
                for group in groups {
                    let stem = &stems[usize::from(group.stem)];
                    let after = &tails.after[usize::from(stem.state)];
                    let members =
                        after.starts[usize::from(group.tail)]..after.starts[usize::from(group.tail) + 1];
                    if sieve.asked + members.len() > PASS {
                        break;
                    }
                    let cube = CubeVector::load(self.simd, &stem.pair.cube);
                    for tail in members {
                        sieve.ask(
                            cube * CubeVector::load(self.simd, &after.members[usize::from(tail)].pair.cube),
                            Tag { tail, ..*group },
                        );
                    }
                    taken += 1;
                }
                watcher.count(sieve.asked).map(|()| (taken, sieve.finish()))
            },
        )
    }

    fn grow(&self, stems: &[Stem], members: &[Tag], tails: &Tails, place: usize, grown: &mut Vec<Stem>) {
        grown.clear();
        self.simd.vectorize(
            #[inline(always)]
            || {
                for member in members {
                    let mut stem = stems[usize::from(member.stem)];
                    let tail = &tails.after[usize::from(stem.state)].members[usize::from(member.tail)];
                    stem.pair = stem.pair.then(self.simd, &tail.pair);
                    for (slot, &step) in stem.steps[place..].iter_mut().zip(&tail.steps).take(tails.length) {
                        (*slot, stem.state) = (step, step);
                    }
                    grown.push(stem);
                }
            },
        );
    }
}
