//! The sizes that the tables come in, and their layout.
//!
//! A file holds each phase's coordinate tables, the endings, and then the filters.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use cubewright_search::{Context, Event, MoveFilter, Stop, Table, TableId};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::build::fill_filters;
use super::endings::{self, Endings};
use super::phase::{InsideH, IntoH};
use super::turns::Turns;
use crate::{Recipe, Turning};

const KIB: usize = 1024;
const LEVELS: usize = 17;
/// For each phase, the number of turns to go at which its wave ends.
const FLOORS: [usize; 2] = [endings::DEPTH, 0];
const FITS: &str = "the table's size and alignment are made to fit";

/// One size of tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableSet {
    turning: Turning,
    name: &'static str,
    speed: u8,
    /// For each phase, the KiB of each level's filter, from the first that needs one.
    filters: [&'static [usize]; 2],
}

impl TableSet {
    /// The small, medium and large sets of a metric: about 12, 68 and 560 MiB.
    pub const fn all(turning: Turning) -> [TableSet; 3] {
        let [small, medium, large]: [[&[usize]; 2]; 3] = match turning {
            Turning::Half => [
                [&[2048, 5632], &[1, 1, 1, 1, 8, 32, 192, 512, 2048]],
                [&[4096, 32768], &[1, 1, 1, 1, 8, 32, 192, 1024, 4096, 24576]],
                [&[4096, 49152, 327_680], &[1, 1, 1, 1, 8, 32, 192, 1024, 6144, 49152, 131_072]],
            ],
            Turning::Quarter => [
                [&[512, 1536, 6144], &[1, 1, 1, 1, 1, 2, 4, 12, 32, 64, 160, 448, 1280]],
                [&[1024, 4096, 32768], &[1, 1, 1, 1, 1, 2, 4, 16, 48, 128, 384, 1024, 3072, 7168, 16384]],
                [
                    &[1024, 6144, 49152, 393_216],
                    &[1, 1, 1, 1, 1, 2, 4, 16, 48, 128, 384, 1024, 4096, 12288, 28672, 65536],
                ],
            ],
        };
        [
            TableSet { turning, name: "small", speed: 1, filters: small },
            TableSet { turning, name: "medium", speed: 3, filters: medium },
            TableSet { turning, name: "large", speed: 11, filters: large },
        ]
    }

    /// Cuts words into each phase's filters, by level. A level with no filter is empty.
    fn split<'a, T>(&self, mut words: &'a [T]) -> [[&'a [T]; LEVELS]; 2] {
        [0, 1].map(|phase| {
            let mut levels = [&words[..0]; LEVELS];
            for (level, kib) in levels[FLOORS[phase] + 1..].iter_mut().zip(self.filters[phase]) {
                *level = words.split_off(..kib * KIB / size_of::<u64>()).expect(FITS);
            }
            levels
        })
    }
}

impl Recipe for TableSet {
    type Tables = Tables;

    fn id(&self) -> TableId {
        let TableSet { turning, name, filters, .. } = self;
        TableId {
            name: format!("two-phase-{}-{name}", turning.metric()),
            version: 1,
            parameters: format!("filters of {filters:?} KiB"),
            bytes: size_of::<Common>() + filters.iter().copied().flatten().sum::<usize>() * KIB,
        }
    }

    fn speed(&self) -> f64 {
        self.speed.into()
    }

    fn build_seconds(&self) -> f64 {
        self.id().bytes as f64 * 16e-9
    }

    fn tables(&self, table: Table) -> Tables {
        Tables { set: *self, table: Arc::new(table) }
    }

    fn fill(&self, bytes: &mut [u8], context: &Context) -> Result<(), Stop> {
        let (common, bytes) = Common::mut_from_prefix(bytes).expect(FITS);
        let [first, second] = self.split(<[AtomicU64]>::mut_from_bytes(bytes).expect(FITS));
        let last = [0, 1].map(|phase| FLOORS[phase] + self.filters[phase].len());

        let (twists, corners) = (common.into_h.fill(), common.inside_h.fill(self.turning.metric(), context)?);
        let turns = Turns::of(self.turning);
        common.endings.fill(&common.into_h, turns);
        let share = (self.filters[0].iter().sum::<usize>() * KIB) as f64 / self.id().bytes as f64;
        let report = |fraction| context.progress.report(Event::Building { fraction });
        fill_filters(&common.into_h, turns, &twists, &first[..=last[0]], context, &|done| {
            report(done * share)
        })?;
        let report = |done| report(share + done * (1.0 - share));
        fill_filters(&common.inside_h, turns, &corners, &second[..=last[1]], context, &report)
    }
}

/// What is the same in every set.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(64))]
struct Common {
    into_h: IntoH,
    inside_h: InsideH,
    endings: Endings,
}

/// A [`TableSet`], ready to search with. Clones share it.
#[derive(Clone, Debug)]
pub struct Tables {
    set: TableSet,
    table: Arc<Table>,
}

/// The parts of some [`Tables`].
pub(super) struct Phases<'a> {
    pub into_h: Pruning<'a, IntoH>,
    pub endings: &'a Endings,
    pub turns: &'static Turns,
    pub inside_h: Pruning<'a, InsideH>,
}

/// What prunes a phase's wave.
pub(super) struct Pruning<'a, P> {
    pub phase: &'a P,
    /// With this many turns to go, the wave is over.
    pub floor: usize,
    filters: [&'a [u64]; LEVELS],
}

impl<'a, P> Pruning<'a, P> {
    /// Says which turns start a way to the goal of at most `togo`. Beyond the last filter, any may.
    #[inline(always)]
    pub fn filter(&self, togo: usize) -> Option<MoveFilter<'a>> {
        self.filters.get(togo).filter(|words| !words.is_empty()).map(|words| MoveFilter(words))
    }
}

impl Tables {
    /// Which set this is.
    pub fn set(&self) -> TableSet {
        self.set
    }

    pub(super) fn phases(&self) -> Phases<'_> {
        let set = &self.set;
        let (common, bytes) = Common::ref_from_prefix(self.table.bytes()).expect(FITS);
        let [first, second] = set.split(<[u64]>::ref_from_bytes(bytes).expect(FITS));
        Phases {
            into_h: Pruning { phase: &common.into_h, floor: FLOORS[0], filters: first },
            endings: &common.endings,
            turns: Turns::of(set.turning),
            inside_h: Pruning { phase: &common.inside_h, floor: FLOORS[1], filters: second },
        }
    }
}

impl crate::TableSource<Tables> for Tables {
    fn tables(&self) -> &Tables {
        self
    }
}
