//! The sizes that the tables come in, and their layout: the corners' classes, then a filter for each radius.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use cubewright_cube::{Cube3, CubeVector, simd_level};
use cubewright_search::{Context, SetFilter, Spot, Stop, Table, TableId};
use fearless_simd::{Simd, dispatch};
use zerocopy::FromBytes;

use super::build::fill_filters;
use super::coset::{Corners, SHUFFLES, key};
use crate::filter_file::{FITS, FilterFile, Layout};
use crate::{Recipe, Turning};

/// The bits that the outermost filter may have for each key, in halves.
const HALF_BITS: [usize; 10] = [6, 7, 8, 10, 12, 16, 20, 24, 28, 32];
/// The widest radius has no next one to spend more memory on.
const WIDEST_HALF_BITS: [usize; 3] = [40, 48, 64];
/// Inner filters are small, and seldom read.
const INNER_HALF_BITS: [usize; 2] = [8, 20];
const FEWEST_WORDS: usize = 512;

/// One size of tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableSet {
    turning: Turning,
    radius: usize,
    half_bits: usize,
}

impl TableSet {
    /// Every set for a metric, smallest first. A wider one than the last would hold most of the cosets, and
    /// rule out too few.
    pub fn all(turning: Turning) -> impl DoubleEndedIterator<Item = TableSet> + Clone {
        let radii = if turning == Turning::Half { 7..=11 } else { 8..=13 };
        let widest = WIDEST_HALF_BITS.map(|half_bits| TableSet { turning, radius: *radii.end(), half_bits });
        radii
            .flat_map(move |radius| HALF_BITS.map(|half_bits| TableSet { turning, radius, half_bits }))
            .chain(widest)
    }

    /// The metric that it is for.
    pub fn turning(&self) -> Turning {
        self.turning
    }

    /// How many of a solution's turns it stands in for.
    pub fn radius(&self) -> usize {
        self.radius
    }

    /// The bits that its outermost filter has for each key. With more, fewer reads lead to a dead end.
    pub fn bits_per_key(&self) -> f64 {
        self.half_bits as f64 / 2.0
    }

    /// About how many keys a radius has. It only sizes the filter.
    pub fn keys(&self, radius: usize) -> usize {
        let (first, growth) = if self.turning == Turning::Half { (0.0103, 12.8_f64) } else { (0.0140, 9.2) };
        (0..radius).fold(first, |keys, _| keys * growth) as usize
    }

    pub(super) fn words(&self, radius: usize) -> usize {
        let inner = self.half_bits.clamp(INNER_HALF_BITS[0], INNER_HALF_BITS[1]);
        let half_bits = match self.radius - radius {
            0 => self.half_bits,
            1 => inner,
            _ => INNER_HALF_BITS[1],
        };
        (self.keys(radius) * half_bits / 128).max(1).next_multiple_of(FEWEST_WORDS)
    }
}

impl Layout for TableSet {
    const HEAD: usize = size_of::<Corners>();

    fn filter_sizes(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..=self.radius).map(|radius| (self.words(radius), self.keys(radius)))
    }
}

impl Recipe for TableSet {
    type Tables = Tables;

    fn id(&self) -> TableId {
        self.table_id(
            format!("optimal-{}-{}-{}bit", self.turning.metric(), self.radius, self.bits_per_key()),
            1,
        )
    }

    fn fill(&self, bytes: &mut [u8], context: &Context) -> Result<(), Stop> {
        let (corners, bytes) = Corners::mut_from_prefix(bytes).expect(FITS);
        let (stabilisers, words) = (corners.fill(), &*<[AtomicU64]>::mut_from_bytes(bytes).expect(FITS));
        fill_filters(self, corners, &stabilisers, &|| self.split(words), context)
    }

    fn speed(&self) -> f64 {
        // A read that passes by chance leads to about this many more.
        let waste = if self.turning == Turning::Half { 16.0 } else { 8.0 };
        self.keys(self.radius) as f64 / (1.0 + waste * 0.62_f64.powf(self.bits_per_key()))
    }

    fn build_seconds(&self) -> f64 {
        self.keys(self.radius) as f64 * 25e-9
    }

    fn tables(&self, table: Table) -> Tables {
        Tables { set: *self, table: Arc::new(table) }
    }
}

/// A [`TableSet`], ready to search with.
pub type Tables = FilterFile<TableSet>;

/// The parts of some [`Tables`].
pub(super) struct Pruning<'a> {
    pub corners: &'a Corners,
    /// For each radius, the classes within it.
    pub filters: Vec<SetFilter<'a>>,
}

impl Tables {
    /// A number of turns that the cube needs at least: one more than the widest filter that it is not in.
    pub fn lower_bound(&self, cube: Cube3) -> usize {
        let pruning = self.pruning();
        let is_beyond = |&radius: &usize| {
            dispatch!(simd_level(), simd => pruning.may_be_within(simd, &[cube], radius)) == [false]
        };
        (0..=self.set.radius).rfind(is_beyond).map_or(0, |radius| radius + 1)
    }

    /// The words of the filter of a radius.
    pub fn filter(&self, radius: usize) -> &[u64] {
        self.pruning().filters[radius].words()
    }

    pub(super) fn pruning(&self) -> Pruning<'_> {
        let (corners, bytes) = Corners::ref_from_prefix(self.table.bytes()).expect(FITS);
        Pruning { corners, filters: self.set.split(<[u64]>::ref_from_bytes(bytes).expect(FITS)) }
    }
}

impl Pruning<'_> {
    /// For each cube, false if it is farther than `radius` from solved.
    #[inline(always)]
    pub fn may_be_within<S: Simd>(&self, simd: S, cubes: &[Cube3], radius: usize) -> Vec<bool> {
        let (filter, shuffles, mut spots) =
            (&self.filters[radius], &*SHUFFLES, Vec::with_capacity(cubes.len()));
        for cube in cubes {
            let cube = CubeVector::load(simd, cube);
            let (class, symmetry) = self.corners.sight(cube);
            spots.push(Spot::of(key(cube, class, &shuffles[symmetry])));
        }
        filter.fetch(&spots);
        spots.into_iter().map(|spot| filter.has(spot)).collect()
    }
}
