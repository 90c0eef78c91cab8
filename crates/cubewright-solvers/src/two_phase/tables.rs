//! The sizes that the tables come in, and their layout.
//!
//! A file holds each phase's coordinate tables, the endings, and then the filters.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use cubewright_search::{Context, Event, Fault, MoveFilter, Stop, Store, Table, TableId};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::build::fill_filters;
use super::endings::{self, Endings};
use super::phase::{InsideH, IntoH};

const KIB: usize = 1024;
const LEVELS: usize = 13;
/// For each phase, the number of turns to go at which its wave ends.
const FLOORS: [usize; 2] = [endings::DEPTH, 0];
const FITS: &str = "the table's size and alignment are made to fit";

/// One size of tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableSet {
    /// What users see.
    pub name: &'static str,
    /// For each phase, the KiB of each level's filter, from the first that needs one.
    pub filters: [&'static [usize]; 2],
}

impl TableSet {
    /// 12 MiB, built in a quarter of a second.
    pub const SMALL: TableSet =
        TableSet { name: "small", filters: [&[2048, 5632], &[1, 1, 1, 1, 8, 32, 192, 512, 2048]] };
    /// 67 MiB, and three times as fast.
    pub const MEDIUM: TableSet =
        TableSet { name: "medium", filters: [&[4096, 32768], &[1, 1, 1, 1, 8, 32, 192, 1024, 4096, 24576]] };
    /// 557 MiB, and over ten times as fast.
    pub const LARGE: TableSet = TableSet {
        name: "large",
        filters: [&[4096, 49152, 327_680], &[1, 1, 1, 1, 8, 32, 192, 1024, 6144, 49152, 131_072]],
    };
    /// Every set, smallest first.
    pub const ALL: [TableSet; 3] = [TableSet::SMALL, TableSet::MEDIUM, TableSet::LARGE];

    /// What identifies the set's file.
    pub fn id(&self) -> TableId {
        let TableSet { name, filters } = self;
        TableId {
            name: format!("two-phase-{name}"),
            version: 1,
            parameters: format!("htm, filters of {filters:?} KiB"),
            bytes: self.bytes(),
        }
    }

    /// Its size.
    pub fn bytes(&self) -> usize {
        size_of::<Common>() + self.filters.into_iter().flatten().sum::<usize>() * KIB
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

    fn fill(&self, bytes: &mut [u8], context: &Context) -> Result<(), Stop> {
        let (common, bytes) = Common::mut_from_prefix(bytes).expect(FITS);
        let [first, second] = self.split(<[AtomicU64]>::mut_from_bytes(bytes).expect(FITS));
        let last = [0, 1].map(|phase| FLOORS[phase] + self.filters[phase].len());

        let (twists, corners) = (common.into_h.fill(), common.inside_h.fill(context)?);
        common.endings.fill(&common.into_h);
        let share = (self.filters[0].iter().sum::<usize>() * KIB) as f64 / self.bytes() as f64;
        let report = |fraction| context.progress.report(Event::Building { fraction });
        fill_filters(&common.into_h, &twists, &first[..=last[0]], context, &|done| report(done * share))?;
        let report = |done| report(share + done * (1.0 - share));
        fill_filters(&common.inside_h, &corners, &second[..=last[1]], context, &report)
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
    /// Says which turns lead to within `togo - 1` of the goal. Beyond the last filter, any may.
    #[inline(always)]
    pub fn filter(&self, togo: usize) -> Option<MoveFilter<'a>> {
        self.filters.get(togo).filter(|words| !words.is_empty()).map(|words| MoveFilter(words))
    }
}

impl Tables {
    /// The stored set, if it is sound.
    pub fn load(set: TableSet, store: &Store, context: &Context) -> Result<Result<Tables, Fault>, Stop> {
        Ok(store.load(&set.id(), context)?.map(|table| Tables { set, table: Arc::new(table) }))
    }

    /// The stored set, or else a new one.
    pub fn load_or_build(set: TableSet, store: &Store, context: &Context) -> Result<Tables, Stop> {
        let table = store.load_or_build(&set.id(), context, |bytes| set.fill(bytes, context))?;
        Ok(Tables { set, table: Arc::new(table) })
    }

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
            inside_h: Pruning { phase: &common.inside_h, floor: FLOORS[1], filters: second },
        }
    }
}

/// Where a search gets its tables. A long one asks again and again, so that it can move to better ones.
pub trait TableSource: Sync {
    /// The best tables that are ready now.
    fn tables(&self) -> &Tables;
}

impl TableSource for Tables {
    fn tables(&self) -> &Tables {
        self
    }
}
