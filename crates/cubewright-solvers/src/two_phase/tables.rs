//! The sizes that the tables come in, and their layout.
//!
//! A file holds each phase's coordinate tables, the endings, and then the filters.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use cubewright_search::{Context, Event, MoveFilter, Stop, Table, TableId};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::build::fill_filters;
use super::endings::Endings;
use super::pace::LEVELS;
use super::phase::{InsideH, IntoH};
use super::prices::Prices;
use super::turns::Turns;
use crate::Recipe;
use crate::filter_file::FITS;

const KIB: usize = 1024;
/// A filter with more bits than this for each pair is hardly better.
const AMPLE_BITS: f64 = 32.0;
/// The lower levels have so many times the bits of the highest, for they must stop what it lets through.
const LOWER: f64 = 4.0;

/// One size of tables.
#[derive(Clone, Copy)]
pub struct TableSet {
    turns: &'static Turns,
    name: &'static str,
    speed: u8,
    /// For each phase, the KiB of each level's filter.
    filters: [[u32; LEVELS]; 2],
    /// And its highest level.
    tops: [usize; 2],
}

/// The filters above `floor` that fit in `room` KiB, with at least `bits` for each pair in the last.
fn filters(pairs: &[f64], floor: usize, room: f64, bits: f64) -> [u32; LEVELS] {
    let kib = |level: usize, bits: f64| (pairs[level] * bits / 8192.0).ceil().max(1.0);
    let least =
        |top: usize| (floor + 1..top).map(|level| kib(level, LOWER * bits)).sum::<f64>() + kib(top, bits);
    let top = (floor + 2..pairs.len()).take_while(|&top| least(top) <= room).last().unwrap_or(floor + 1);
    let (mut levels, lower_bits) = ([0; LEVELS], (LOWER * bits * room / least(top)).min(AMPLE_BITS));
    (floor + 1..top).for_each(|level| levels[level] = kib(level, lower_bits) as u32);
    levels[top] = (room - f64::from(levels.iter().sum::<u32>())).clamp(1.0, kib(top, AMPLE_BITS)) as u32;
    levels
}

impl TableSet {
    /// The small, medium and large sets for some prices: at most 13, 68 and 563 MiB.
    pub fn all(prices: impl Into<Prices>) -> [TableSet; 3] {
        let turns = Turns::of(prices.into());
        let set = |name, speed, rooms: [f64; 2], bits| {
            let filters = [(0, turns.pace.floor), (1, 0)].map(|(phase, floor)| {
                filters(
                    &turns.pace.pairs[phase][..=turns.pace.highest[phase]],
                    floor,
                    rooms[phase] * KIB as f64,
                    bits,
                )
            });
            let tops = filters.map(|levels| levels.iter().rposition(|&kib| kib > 0).unwrap_or(0));
            TableSet { turns, name, speed, filters, tops }
        };
        [
            set("small", 1, [7.5, 2.75], 2.0),
            set("medium", 3, [36.0, 29.0], 4.0),
            set("large", 11, [380.0, 180.0], 4.0),
        ]
    }

    /// What turns cost in it.
    pub fn prices(&self) -> Prices {
        self.turns.prices
    }

    /// Cuts words into each phase's filters, by level. A level with no filter is empty.
    fn split<'a, T>(&self, mut words: &'a [T]) -> [[&'a [T]; LEVELS]; 2] {
        self.filters.map(|levels| {
            levels.map(|kib| words.split_off(..kib as usize * KIB / size_of::<u64>()).expect(FITS))
        })
    }
}

impl std::fmt::Debug for TableSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.id().fmt(f)
    }
}

impl Recipe for TableSet {
    type Tables = Tables;

    fn id(&self) -> TableId {
        let filters = self.filters.map(|levels| Vec::from_iter(levels.into_iter().filter(|&kib| kib > 0)));
        TableId {
            name: format!("two-phase-{}-{}", self.turns.prices, self.name),
            version: 3,
            parameters: format!("filters of {filters:?} KiB"),
            bytes: size_of::<Common>() + filters.concat().iter().sum::<u32>() as usize * KIB,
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
        let last = self.tops;

        let (twists, corners) = (common.into_h.fill(), common.inside_h.fill(self.turns, context)?);
        let turns = self.turns;
        common.endings.fill(&common.into_h, turns);
        let share = (self.filters[0].iter().sum::<u32>() as usize * KIB) as f64 / self.id().bytes as f64;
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
    /// The highest level that has a filter.
    pub reach: usize,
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
            into_h: Pruning {
                phase: &common.into_h,
                floor: set.turns.pace.floor,
                reach: set.tops[0],
                filters: first,
            },
            endings: &common.endings,
            turns: set.turns,
            inside_h: Pruning { phase: &common.inside_h, floor: 0, reach: set.tops[1], filters: second },
        }
    }
}

impl crate::TableSource<Tables> for Tables {
    fn tables(&self) -> &Tables {
        self
    }
}
