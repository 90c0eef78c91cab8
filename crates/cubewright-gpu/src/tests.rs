//! The kernels against the CPU, on a software Vulkan device. That checks their logic, and says nothing of their speed.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;
use std::sync::LazyLock;

use cubecl::wgpu::WgpuRuntime;
use cubewright_cube::{Cube3, Size, Turn, simd_level};
use cubewright_search::{Context, Stop, Store};
use cubewright_solvers::optimal::{self, Optimal, Wanted};
use cubewright_solvers::scramble::{Draw, random_moves};
use cubewright_solvers::{Recipe, Turning, two_phase};
use cubewright_theory::coset::device::{ACTIONS, Blueprint, ROWS, passed, spot};
use fearless_simd::dispatch;
use rand::{RngExt, SeedableRng};

use crate::card::Card;
use crate::coset::{Bitmap, Ways, place};
use crate::optimal::{Descender, Filters, try_out};

static CARD: LazyLock<Card<WgpuRuntime>> = LazyLock::new(|| {
    crate::discovery::wgpu(true).expect("these tests need a software Vulkan driver, such as Mesa's")
});

fn built<R: Recipe>(set: R) -> R::Tables {
    set.load_or_build(&Store::new(None), &Context::default()).unwrap()
}

fn scrambled(index: u64, length: usize) -> Cube3 {
    Cube3::of_moves(&random_moves(Draw { seed: 5, index }, Size::THREE, length))
}

#[test]
fn optimal_tables_and_solutions_are_the_cpus() {
    let context = Context::default();
    // The second has the long indices of the largest tables.
    for (turning, length, short) in [(Turning::Half, 13, usize::MAX), (Turning::Quarter, 14, 0)] {
        // The thinnest filter lets the most through to the lower levels.
        let mut sets = optimal::TableSet::all(turning);
        let (thin, small) = (sets.next().unwrap(), built(sets.nth(4).unwrap()));
        // With so little free, the lanes are small enough to overflow.
        let card = Card { short, free: Some(128 << 20), ..CARD.clone() };
        let (mut filters, tables) = (Filters::build(&card, thin, &context).unwrap(), built(thin));
        for (radius, (filter, _)) in filters.levels.iter().enumerate() {
            assert!(CARD.read(filter, filter.len).unwrap() == tables.filter(radius), "radius {radius}");
        }
        let device = Descender::new(&card, thin, filters.clone()).unwrap();
        let here = Optimal::new(&small, &context);
        let agrees = |cube| {
            let longest = here.solve(cube, Wanted::SHORTEST, |_| None).lower_bound.max(length);
            let all = Wanted { count: usize::MAX, longest, only_shortest: false, time: None };
            let (ours, theirs) = (
                Optimal { device: Some(&device), ..here }.solve(cube, all, |_| None),
                here.solve(cube, all, |_| None),
            );
            assert!(!ours.solutions.is_empty() && ours.stopped.is_none(), "{:?}", crate::failure());
            assert_eq!((&ours.solutions, ours.lower_bound), (&theirs.solutions, theirs.lower_bound));
            assert_ne!(ours.nodes, theirs.nodes, "the device's thinner filters were never read");
        };
        // All at once, so that their tasks are merged.
        let symmetric = Cube3::SOLVED.after([0, 9, 3, 12, 6, 15].map(Turn::from_index));
        std::thread::scope(|scope| {
            for cube in (0..5).map(|index| scrambled(index, 10)).chain([symmetric]) {
                scope.spawn(move || agrees(cube));
            }
        });

        assert_eq!(try_out(&device), Ok(()));
        let (filter, _) = filters.levels.last_mut().unwrap();
        let mut words = CARD.read(filter, filter.len).unwrap();
        words.iter_mut().step_by(100).for_each(|word| *word = 0);
        *filter = CARD.upload(&words);
        assert_eq!(try_out(&Descender::new(&card, thin, filters).unwrap()), Err(Stop::GpuFailed));
    }
}

#[test]
fn the_ways_into_h_are_the_cpus() {
    let tables = built(two_phase::TableSet::all(Turning::Half)[0]);
    let mut ways = Ways::new(&CARD, &tables, &Blueprint::default());
    ways.room = 50_000;
    for (cube, length) in [(scrambled(1, 5), 5), (Cube3::SOLVED, 9), (scrambled(2, 30), 12)] {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        let mut keep = |places: &_, count| {
            CARD.read(places, count).map(|places| ours.extend::<Vec<u64>>(places)).map(Continue)
        };
        ways.find(cube, length, &Default::default(), &mut keep).unwrap();
        let keep = |ends: &[(Cube3, _)]| {
            theirs.extend(ends.iter().map(|end| place(&spot(&end.0))));
            Ok(())
        };
        dispatch!(simd_level(), simd => tables.ways_into_h(simd, (cube, None), length, keep)).unwrap();
        [&mut ours, &mut theirs].into_iter().for_each(|places| places.sort_unstable());
        assert!(ours == theirs && !ours.is_empty(), "{} and {} of length {length}", ours.len(), theirs.len());
    }
}

#[test]
fn a_pass_makes_the_cpus_bits() {
    [5, 12].into_iter().for_each(passes_agree);
}

/// A few pages stand for all, and each turn leads from any of them.
fn passes_agree(shard_pages: u64) {
    const PAGES: usize = 12;
    const WORDS: usize = ROWS * 4;
    let (mut rng, context) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), Context::default());
    let layout = Blueprint {
        sources: (0..PAGES * ACTIONS).map(|_| rng.random_range(0..PAGES as u32)).collect(),
        ..Blueprint::default()
    };
    let mut bitmap =
        Bitmap::new(&Card { largest: shard_pages * 8 * WORDS as u64, ..CARD.clone() }, &layout).unwrap();
    let places: Vec<_> = (0..100_000).map(|_| rng.random_range(0..64 * (PAGES * WORDS) as u64)).collect();
    bitmap.clear();
    assert_eq!(
        bitmap.insert(&CARD.upload(&places), places.len()).unwrap(),
        BTreeSet::from_iter(&places).len() as u64
    );
    let mut words = vec![0_u64; PAGES * WORDS];
    places.iter().for_each(|&place| words[place as usize / 64] |= 1 << (place % 64));
    for _ in 0..2 {
        let page =
            |sources: &[u32; ACTIONS]| passed(sources.map(|page| &words[page as usize * WORDS..][..WORDS]));
        words = layout.sources.as_chunks().0.iter().flat_map(page).collect();
        assert_eq!(
            bitmap.spread("", &context).unwrap(),
            words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>()
        );
        assert!(
            bitmap
                .shards
                .iter()
                .flat_map(|shard| CARD.read(&shard.cast::<u64>(), shard.len / 2).unwrap())
                .eq(words.iter().copied())
        );
    }
    let mut missing = bitmap.missing(&context.cancel).unwrap();
    missing.sort_unstable();
    assert!(
        (0..64 * words.len() as u64)
            .filter(|place| words[*place as usize / 64] >> (place % 64) & 1 == 0)
            .eq(missing)
    );
}
