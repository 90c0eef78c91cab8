use cubewright_cube::Cube3;
use cubewright_search::Context;
use cubewright_theory::coset::{CosetSolver, ELEMENTS};

use crate::{alone, moves, numbers, tables};

/// H itself: Rokicki, arXiv:0803.3435, table 1. The other: his program hcoset.
#[test]
#[ignore = "slow: half a minute, and 4 GiB"]
fn cosets_have_the_published_counts() {
    let (_alone, tables, context, mut solver) =
        (alone(), tables(), Context::default(), CosetSolver::default());
    let counted = solver.count(Cube3::SOLVED, 12, &tables, &context).unwrap();
    assert_eq!(
        counted.counts,
        numbers("1 10 67 456 3079 20076 125218 756092 4331124 23639531 122749840 582017108 2278215506")
    );
    assert_eq!((counted.bound, counted.exact_to), (None, 12));
    let proved =
        solver.prove(Cube3::of_moves(&moves("R' F U2 R' U' B' F L F' U2 B")), 20, &tables, &context).unwrap();
    assert_eq!(proved.counts[..16], numbers("0 0 0 0 0 0 0 0 0 0 14 458 9569 164630 2547066 36955013"));
    assert_eq!((proved.bound, proved.exact_to), (Some(20), 15));
    assert!(proved.leftovers > 0 && proved.leftovers + proved.counts.iter().sum::<u64>() == ELEMENTS);
    assert_eq!(solver.prove(Cube3::SOLVED, 20, &tables, &context).unwrap().bound, Some(18));
}
