//! A coset's bitmap on the card, and the search that fills it.

mod bitmap;
mod ways;

use std::ops::ControlFlow::{Break, Continue};

use cubecl::prelude::*;
use cubewright_cube::Cube3;
use cubewright_search::{Context, Stop, TableId};
use cubewright_solvers::Recipe;
use cubewright_solvers::two_phase::Tables;
use cubewright_theory::coset::device::{BLOCK_BITS, Blueprint, Device, Spot};

use crate::card::Card;
pub use bitmap::Bitmap;
pub use ways::Ways;

pub struct Set<R: Runtime> {
    bitmap: Bitmap<R>,
    layout: Blueprint,
    /// Made from the tables that the last search was given.
    ways: Option<(TableId, Ways<R>)>,
}

impl<R: Runtime> Set<R> {
    pub fn new(card: &Card<R>, layout: &Blueprint) -> Result<Self, Stop> {
        Ok(Set { bitmap: Bitmap::new(card, layout)?, layout: layout.clone(), ways: None })
    }
}

/// A bit's place in the whole bitmap.
pub fn place(spot: &Spot) -> u64 {
    u64::from(spot.block) * BLOCK_BITS + u64::from(spot.bit)
}

impl<R: Runtime> Device for Set<R> {
    fn clear(&mut self, _: &Context) -> Result<(), Stop> {
        self.bitmap.clear();
        Ok(())
    }

    fn insert(&mut self, spots: &[Spot]) -> Result<u64, Stop> {
        let insert = |spots: &[Spot]| {
            self.bitmap
                .insert(&self.bitmap.card.upload(&Vec::from_iter(spots.iter().map(place))), spots.len())
        };
        spots.chunks(ways::PLACES).map(insert).sum()
    }

    fn search(
        &mut self,
        cube: Cube3,
        length: usize,
        wanted: u64,
        tables: &Tables,
        context: &Context,
    ) -> Result<u64, Stop> {
        let (id, mut added) = (tables.set().id(), 0);
        self.ways.take_if(|(known, _)| *known != id);
        let (_, ways) =
            self.ways.get_or_insert_with(|| (id, Ways::new(&self.bitmap.card, tables, &self.layout)));
        if wanted > 0 {
            ways.find(cube, length, &context.cancel, &mut |places, count| {
                added += self.bitmap.insert(places, count)?;
                Ok(if added < wanted { Continue(()) } else { Break(()) })
            })?;
        }
        Ok(added)
    }

    fn spread(&mut self, step: &str, context: &Context) -> Result<u64, Stop> {
        self.bitmap.spread(step, context)
    }

    fn missing(&self, context: &Context) -> Result<Vec<Spot>, Stop> {
        let spot = |place| Spot { block: (place / BLOCK_BITS) as u32, bit: (place % BLOCK_BITS) as u32 };
        Ok(self.bitmap.missing(&context.cancel)?.into_iter().map(spot).collect())
    }
}
