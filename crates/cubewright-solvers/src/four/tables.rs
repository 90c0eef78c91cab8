//! The sizes that the tables come in, and their layout: phase 3's centres, phase 2's tables, then a filter of
//! phase 3's classes for each radius.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use cubewright_cube::simd_level;
use cubewright_search::walk::Terrain;
use cubewright_search::{Context, Event, SetFilter, Stop, Table, TableId, Word, ball, bits};
use fearless_simd::{Simd, dispatch};
use zerocopy::FromBytes;

use super::Counting;
use super::moves::Gathering;
use super::second::Second;
use super::third::{Pairing, Position, Third};
use crate::Recipe;
use crate::filter_file::{FITS, FilterFile, Layout};

const BITS_PER_KEY: usize = 12;
const WORDS_PER_TASK: usize = 1 << 8;

/// One size of tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableSet {
    counting: Counting,
    radius: usize,
}

impl TableSet {
    /// The sets for a metric, smallest first.
    pub fn all(counting: Counting) -> [TableSet; 4] {
        [[8, 9, 10, 11], [12, 13, 14, 15]][counting as usize].map(|radius| TableSet { counting, radius })
    }

    /// The metric that it is for.
    pub fn counting(&self) -> Counting {
        self.counting
    }

    /// About how many keys a radius has. It only sizes the filter.
    fn keys(&self, radius: usize) -> usize {
        let (first, growth) = [(0.039, 9.35_f64), (0.0085, 5.4)][self.counting as usize];
        (0..radius).fold(first, |keys, _| keys * growth) as usize
    }

    fn words(&self, radius: usize) -> usize {
        (self.keys(radius) * BITS_PER_KEY / 64).max(1).next_multiple_of(512)
    }

    /// Lists the classes to within a few moves of the radius, and goes on from them depth first.
    #[inline(always)]
    fn fill_filters<S: Simd>(
        &self,
        simd: S,
        pairing: &Pairing<'_>,
        words: &[AtomicU64],
        context: &Context,
    ) -> Result<(), Stop> {
        let listed = (self.radius - 2).min(TableSet::all(self.counting)[0].radius);
        let reached = |word: Word| {
            word.moves().fold(pairing.solved, |position, step| pairing.after(simd, &position, step.into()))
        };
        let least = |position: &Position| {
            let mut least = u64::MAX;
            pairing.for_each_key(simd, position, |key| least = least.min(key));
            least
        };
        let near = ball((least(&pairing.solved), Word::EMPTY), listed, context, |word, list| {
            simd.vectorize(
                #[inline(always)]
                || {
                    let position = reached(word);
                    for step in bits(pairing.choices(None, listed - word.cost())) {
                        list.push((
                            least(&pairing.after(simd, &position, step)),
                            word.then(step as u8, pairing.moves().cost(step)),
                        ));
                    }
                },
            );
        })?;
        let tasks: Vec<_> = near.chunks(WORDS_PER_TASK).collect();
        context.threads.run(tasks.len(), |task| {
            for (radius, filter) in self.split(words).into_iter().enumerate() {
                let mut writer = filter.writer();
                simd.vectorize(
                    #[inline(always)]
                    || {
                        for &word in tasks[task].iter().filter(|word| word.cost() <= radius) {
                            let (position, left) = (reached(word), radius - word.cost());
                            let outward =
                                pairing.choices(None, left) & !pairing.choices(None, listed - word.cost());
                            pairing.insert(simd, &position, &mut writer);
                            pairing.flood(simd, &position, outward, left, &mut writer);
                        }
                    },
                );
            }
            context.progress.report(Event::Building { fraction: task as f64 / tasks.len() as f64 });
            context.cancel.check()
        })
    }
}

impl Layout for TableSet {
    const HEAD: usize = size_of::<Third>() + size_of::<[Second; 2]>();

    fn filter_sizes(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..=self.radius).map(|radius| (self.words(radius), self.keys(radius)))
    }
}

impl Recipe for TableSet {
    type Tables = Tables;

    fn id(&self) -> TableId {
        self.table_id(format!("4x4x4-{}-{}", self.counting.metric(), self.radius), 1)
    }

    fn fill(&self, bytes: &mut [u8], context: &Context) -> Result<(), Stop> {
        let (third, bytes) = Third::mut_from_prefix(bytes).expect(FITS);
        let (second, bytes) = <[Second; 2]>::mut_from_prefix(bytes).expect(FITS);
        second
            .iter_mut()
            .zip(Gathering::ALL)
            .try_for_each(|(table, gathering)| table.fill(self.counting, gathering, context))?;
        third.fill(self.counting);
        let (pairing, words) =
            (Pairing::new(third, self.counting), &*<[AtomicU64]>::mut_from_bytes(bytes).expect(FITS));
        dispatch!(simd_level(), simd => self.fill_filters(simd, &pairing, words, context))
    }

    fn speed(&self) -> f64 {
        // Phase 3 gains tenfold with each radius, but the search as a whole far less.
        (self.keys(self.radius) as f64).powf(0.3)
    }

    fn build_seconds(&self) -> f64 {
        self.keys(self.radius) as f64 * 40e-9
    }

    fn tables(&self, table: Table) -> Tables {
        Tables { set: *self, table: Arc::new(table) }
    }
}

/// A [`TableSet`], ready to search with.
pub type Tables = FilterFile<TableSet>;

impl Tables {
    pub(super) fn parts(&self) -> (&[Second; 2], Pairing<'_>, Vec<SetFilter<'_>>) {
        let (third, bytes) = Third::ref_from_prefix(self.table.bytes()).expect(FITS);
        let (second, bytes) = <[Second; 2]>::ref_from_prefix(bytes).expect(FITS);
        (
            second,
            Pairing::new(third, self.set.counting),
            self.set.split(<[u64]>::ref_from_bytes(bytes).expect(FITS)),
        )
    }
}
