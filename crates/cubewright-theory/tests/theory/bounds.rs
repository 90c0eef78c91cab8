//! Tables from Cube Lovers: Reid, 24 May 1992 and 7 January 1995; Winter, 28 May 1992; Bryan, 27 December 1994.

use cubewright_search::Context;
use cubewright_solvers::Turning::{Half, Quarter};
use cubewright_theory::bounds::*;

use crate::{alone, numbers, tables};

fn assert_derived(found: Derivation, bound: usize, distributions: &[Vec<u64>]) {
    assert_eq!(Vec::from_iter(found.stages.into_iter().map(|stage| stage.distribution)), distributions);
    assert_eq!((found.bound, found.assumed.len()), (bound, 0));
}

/// Only the sizes and maxima of the first three are published.
#[test]
fn thistlethwaite_gives_45() {
    let stages = [
        numbers("1 2 25 202 620 900 285 13"),
        numbers("1 2 17 134 1065 8190 54694 267576 560568 187204 3114"),
        numbers("1 2 9 36 124 530 1806 3732 5158 7070 7218 3202 488 24"),
        numbers("1 6 27 120 519 1932 6484 20310 55034 113892 178495 179196 89728 16176 1488 144"),
    ];
    assert_derived(thistlethwaite(&Context::default()).unwrap(), 45, &stages);
}

/// Reid's second stages have these sizes and maxima, but other counts from depth 5 on (6 in quarter turns): 2,410
/// and 2,980. His come out if F twists its corners the wrong way. A plain search of the stickers gives ours.
#[test]
fn reid_1992_gives_39_and_56() {
    let half = [
        numbers("1 9 90 852 7169 44182 131636 68940 561"),
        numbers("1 2 12 72 420 2426 13971 78879 418325 1894150 5668944 6421052 1171123 7039"),
        numbers(
            "1 5 14 44 128 392 1157 3458 10057 29286 82814 228621 591704 1362497 2545752 3272940 \
            2260555 484818 12133 24",
        ),
    ];
    let quarter = [
        numbers("1 6 39 276 1899 11245 49412 117221 70767 2574"),
        numbers("1 2 8 36 158 694 3010 12907 54351 220382 818584 2525141 5302188 5282676 1418358 37916 4"),
        numbers(
            "1 2 3 8 14 24 52 96 176 352 664 1248 2409 4516 8519 16100 30171 56140 102981 186728 \
            331234 563985 912719 1365051 1812011 2044832 1783956 1105488 450322 97881 7958 745 10 4",
        ),
    ];
    for (turning, bound, stages) in [(Half, 39, half), (Quarter, 56, quarter)] {
        assert_eq!(stages[1].iter().sum::<u64>(), 15_676_416);
        assert_derived(reid_1992(turning, &Context::default()).unwrap(), bound, &stages);
    }
}

#[test]
#[ignore = "slow: a minute, and 4 GiB"]
fn reid_1995_gives_29_and_42() {
    let (_alone, context) = (alone(), Context::default());
    assert_derived(
        reid_1995(Half, &context).unwrap(),
        29,
        &[
            numbers("1 4 50 592 7156 87236 1043817 12070278 124946368 821605960 1199128738 58202444 476"),
            numbers(
                "1 10 67 456 3079 19948 123074 736850 4185118 22630733 116767872 552538680 2176344160 \
            5627785188 7172925794 3608731814 224058996 1575608 1352",
            ),
        ],
    );
    assert_derived(
        reid_1995(Quarter, &context).unwrap(),
        42,
        &[
            numbers(
                "1 4 34 312 2772 24996 225949 2017078 17554890 139132730 758147361 1182378518 117594403 \
            14072",
            ),
            numbers(
                "1 4 10 36 123 368 1192 3792 11263 34352 102638 287320 810144 2261028 5941838 16291708 \
            41973415 107458884 269542476 628442876 1367654200 2613422312 3997726648 4444701268 \
            3661653732 1906936668 407132392 34358944 1664168 14840 160",
            ),
        ],
    );
}

#[test]
#[ignore = "slow: a minute, and 4 GiB"]
fn kloosterman_gives_42_and_winter_37() {
    let (_alone, context) = (alone(), Context::default());
    let found = kloosterman(&context).unwrap();
    let sizes = found
        .stages
        .iter()
        .map(|stage| (stage.distribution.iter().sum::<u64>(), stage.distribution.len() - 1));
    assert_eq!(Vec::from_iter(sizes), [(2048, 7), (1_082_565, 10), (4900, 8), (3_981_312, 18)]);
    assert_eq!((found.bound, found.stages[3].distribution[18]), (42, 8));
    assert_eq!(winter(&context).unwrap().bound, 37);
}

/// Radu, forum.cubeman.org node 53.
#[test]
#[ignore = "slow: minutes, and 5 GiB"]
fn radu_gives_28_and_27() {
    let _alone = alone();
    let found = radu_27(&tables(), &Context::default()).unwrap();
    assert!(found.argument[1].ends_with("leaves 28."));
    assert!(found.argument[2].contains("476 cosets at depth 12 are 2332400 cosets of T, of which 40 are"));
    assert!(found.argument[2].contains("in 7 classes"));
    assert_eq!((found.bound, found.assumed.len()), (27, 0));
}
