//! Phase 1: the distance of every choice of 8 centres from the faces R and L.

use std::sync::OnceLock;

use cubewright_cube::{Face, Symmetry};
use cubewright_search::{Context, DistanceTable, Graph, Stop};

use super::Counting;
use super::cube4::{Cube4, Sources, centres_on};

const GOAL: u32 = centres_on(Face::R);
const HALF: u32 = 12;

/// The places of 8 centres, as a mask. Masks are numbered in their order.
struct Marks {
    masks: Vec<u32>,
    /// What each half of a mask adds to its number.
    ranks: [Vec<u32>; 2],
    /// For each move, what it makes of each byte of a mask.
    images: Vec<[[u32; 256]; 3]>,
    costs: &'static [u8],
}

pub struct First {
    marks: Marks,
    distances: DistanceTable,
}

impl Marks {
    fn new(counting: Counting) -> Marks {
        let (mut lows, mut ranks) = (vec![Vec::new(); 13], [Vec::new(), Vec::new()]);
        for low in 0..1_u32 << HALF {
            let alike = &mut lows[low.count_ones() as usize];
            ranks[0].push(alike.len() as u32);
            alike.push(low);
        }
        let mut masks = Vec::new();
        for high in 0..1_u32 << HALF {
            ranks[1].push(masks.len() as u32);
            let missing = 8_usize.checked_sub(high.count_ones() as usize);
            masks.extend(missing.into_iter().flat_map(|count| &lows[count]).map(|low| high << HALF | low));
        }
        let moves = &counting.moves().first;
        let images = |&turn| {
            [0, 8, 16]
                .map(|shift| std::array::from_fn(|byte| Sources::of_move(turn).moved((byte as u32) << shift)))
        };
        Marks { masks, ranks, images: moves.moves().iter().map(images).collect(), costs: moves.costs() }
    }

    #[inline(always)]
    fn rank(&self, mask: u32) -> usize {
        (self.ranks[0][mask as usize % (1 << HALF)] + self.ranks[1][(mask >> HALF) as usize]) as usize
    }
}

#[inline(always)]
fn moved(images: &[[u32; 256]; 3], mask: u32) -> u32 {
    images.iter().zip(mask.to_le_bytes()).fold(0, |image, (images, byte)| image | images[usize::from(byte)])
}

impl Graph for Marks {
    fn vertices(&self) -> usize {
        self.masks.len()
    }

    fn costs(&self) -> &[u8] {
        self.costs
    }

    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let mask = self.masks[vertex];
        self.images.iter().map(move |images| self.rank(moved(images, mask)))
    }
}

impl First {
    /// The table, which is quicker to make than to be worth storing.
    pub fn of(counting: Counting, context: &Context) -> Result<&'static First, Stop> {
        static TABLES: [OnceLock<First>; 2] = [const { OnceLock::new() }; 2];
        if let Some(first) = TABLES[counting as usize].get() {
            return Ok(first);
        }
        let marks = Marks::new(counting);
        let distances = DistanceTable::build(&marks, &[marks.rank(GOAL)], context)?;
        Ok(TABLES[counting as usize].get_or_init(|| First { marks, distances }))
    }

    #[inline(always)]
    pub fn after(&self, mask: u32, step: usize) -> u32 {
        moved(&self.marks.images[step], mask)
    }

    #[inline(always)]
    pub fn distance(&self, mask: u32) -> usize {
        self.distances.distance(self.marks.rank(mask)).map_or(usize::MAX, usize::from)
    }

    /// A solution gathers each pair of colours on some axis.
    pub fn lower_bound(&self, cube: &Cube4) -> usize {
        let turned = Symmetry::ABOUT_CORNER.map(|view| cube.permuted(Sources::of_symmetry(view)));
        let nearest = |axis| turned.iter().map(|cube| self.distance(cube.marks(axis))).min().unwrap_or(0);
        (0..3).map(nearest).max().unwrap_or(0)
    }

    pub fn shortest(&self, mask: u32) -> Vec<usize> {
        self.distances.path(&self.marks, self.marks.rank(mask))
    }
}
