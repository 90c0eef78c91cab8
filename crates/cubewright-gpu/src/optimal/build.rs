//! Fills the filters on the card: a thread for each seed and shoot.

use cubecl::prelude::*;
use cubewright_cube::{Cube3, Symmetry};
use cubewright_search::{Context, Event, Stop};
use cubewright_solvers::optimal::TableSet;
use cubewright_solvers::optimal::device::STATES;

use super::Filters;
use super::key::{Keys, hash, sight};
use crate::card::{Card, MOST_THREADS, grid, ranges};
use crate::cube::{load, note, product, symmetries, words};
use crate::hash::{high_product, pattern};
use crate::queue::{Counters, sign};

/// The first step of the shoot that leaves a seed as it is.
const NO_STEP: usize = STATES;

/// The filter is written by halves of words, for not every device has wider atomics.
#[cube(launch, address_type = "dynamic")]
#[allow(clippy::too_many_arguments)]
fn insert(
    halves: &mut Array<Atomic<u32>>,
    patterns: &Array<u64>,
    keys: &Keys,
    stabilisers: &Array<u64>,
    products: &Array<u32>,
    seeds: &Array<u64>,
    shoots: &Array<u64>,
    counters: &mut Array<Atomic<u32>>,
    first_seed: u32,
    end_seed: u32,
    shoot_count: u32,
) {
    sign(counters);
    let index = first_seed + ABSOLUTE_POS_X / shoot_count;
    if index < end_seed {
        let seed = load(seeds, 3 * index as usize);
        let shoot = load(shoots, 3 * (ABSOLUTE_POS_X % shoot_count) as usize);
        if (note(seed) >> note(shoot)) & 1 == 1 {
            let cube = product(seed, shoot);
            let sighting = sight(keys, cube);
            let (mut keeping, mut left) = (0u32, stabilisers[(sighting / 64) as usize]);
            while left != 0 {
                if left & 1 == 1 {
                    let spot =
                        hash(keys, cube, sighting / 64, products[(sighting % 64 * 48 + keeping) as usize]);
                    let (place, bits) =
                        (2 * high_product(spot, halves.len() as u64 / 2) as usize, pattern(patterns, spot));
                    halves[place].fetch_or(bits as u32);
                    halves[place + 1].fetch_or((bits >> 32) as u32);
                }
                left >>= 1;
                keeping += 1;
            }
        }
    }
}

impl Filters {
    pub fn build<R: Runtime>(card: &Card<R>, set: TableSet, context: &Context) -> Result<Filters, Stop> {
        let plan = set.blueprint(context)?;
        card.client.memory_cleanup();
        let level = |radius| {
            let (words, patterns) = set.filter_shape(radius);
            Ok((card.reserve(words).inspect(|words| card.clear(words))?, card.upload(patterns)))
        };
        let filters = Filters {
            classes: card.upload(&plan.classes),
            tetrads: card.upload(&plan.tetrads),
            symmetries: card.upload(&symmetries()),
            levels: (0..=set.radius()).map(level).collect::<Result<_, Stop>>()?,
        };
        let products = Symmetry::all()
            .flat_map(|first| Symmetry::all().map(move |next| first.then(next).index() as u32));
        let seeds = plan.seeds.iter().flat_map(|seed| words(&seed.cube, seed.steps as usize | 1 << NO_STEP));
        let shoots = plan.shoots.iter().flat_map(|shoot| words(&shoot.cube, shoot.first.into()));
        let (stabilisers, products) =
            (card.upload(&plan.stabilisers), card.upload(&Vec::from_iter(products)));
        let (seeds, shoots) =
            (Vec::from_iter(seeds), Vec::from_iter(words(&Cube3::SOLVED, NO_STEP).into_iter().chain(shoots)));
        let (seeds, shoots) = (card.upload(&seeds), card.upload(&shoots));

        for (radius, (filter, patterns)) in filters.levels.iter().enumerate() {
            let seed_count = plan.seeds.partition_point(|seed| seed.distance <= radius);
            let (shoot_count, halves) =
                (1 + plan.shoots.partition_point(|shoot| shoot.distance <= radius), filter.cast::<u32>());
            for range in ranges(seed_count, MOST_THREADS / shoot_count) {
                let ((count, dim), counters) = (grid(range.len() * shoot_count), Counters::new(card));
                insert::launch(
                    &card.client,
                    count,
                    dim,
                    card.address_type(&halves),
                    halves.arg(),
                    patterns.arg(),
                    filters.keys(),
                    stabilisers.arg(),
                    products.arg(),
                    seeds.arg(),
                    shoots.arg(),
                    counters.0.arg(),
                    range.start as u32,
                    range.end as u32,
                    shoot_count as u32,
                );
                counters.read(card, 1)?;
                context.cancel.check()?;
                if radius == set.radius() {
                    context
                        .progress
                        .report(Event::Building { fraction: range.end as f64 / seed_count as f64 });
                }
            }
        }
        Ok(filters)
    }
}
