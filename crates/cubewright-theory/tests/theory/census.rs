use std::collections::HashMap;

use cubewright_cube::Metric::{Htm, Qtm, Sstm, Stm};
use cubewright_cube::{Metric, Size, Stickers};
use cubewright_search::Context;
use cubewright_theory::Error;
use cubewright_theory::census::{Depth, Group, Scope, census};

use crate::{moves, numbers};

const ANY: Scope = Scope { depth: None, list_maxima: false, memory: 16 << 30 };

/// A census, after the checks that every one must pass.
fn rows(group: Result<Group, Error>, scope: Scope) -> Vec<Depth> {
    let rows = census(&group.unwrap(), scope, &Context::default()).unwrap();
    for (row, next) in rows.iter().zip(&rows[1..]) {
        let entering: u64 = (0..).zip(&next.ends_with).map(|(size, count)| size * count).sum();
        assert_eq!(row.edges_out, entering, "the edges that leave depth {}", row.depth);
        assert_eq!(row.duplicates, Some(entering - next.positions));
    }
    rows
}

fn to(depth: usize) -> Scope {
    Scope { depth: Some(depth), ..ANY }
}

fn column<T>(rows: &[Depth], field: impl Fn(&Depth) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}

fn generated(text: &str, metric: Metric) -> Result<Group, Error> {
    Group::generated(Size::THREE, &moves(text), metric)
}

/// Bryan, Cube Lovers, 7 October 1997; OEIS A005452; Scheunemann, forum.cubeman.org node 195.
fn assert_bryans_table(rows: &[Depth]) {
    let table = [
        "1 0 0 0 0 0 0 0 0 0 0 0 0",
        "0 12 0 0 0 0 0 0 0 0 0 0 0",
        "0 96 18 0 0 0 0 0 0 0 0 0 0",
        "0 912 144 12 0 0 0 0 0 0 0 0 0",
        "0 8544 1368 96 3 0 0 0 0 0 0 0 0",
        "0 80088 12816 912 24 0 0 0 0 0 0 0 0",
        "0 749376 120612 8640 252 0 0 0 0 0 0 0 0",
        "0 7001712 1135104 82152 2664 0 0 0 0 0 0 0 0",
        "0 65391504 10645824 777936 28200 48 56 0 27 0 0 0 0",
        "0 610499652 99666528 7338720 280800 3048 624 96 108 0 0 0 0",
        "0 5698027296 931905180 69049264 2796978 43800 12336 528 1296 0 138 0 42",
        "0 53164171632 8708296416 648777868 27618360 563880 159024 11904 14856 408 828 72 0",
    ]
    .map(numbers);
    assert_eq!(column(rows, |row| row.ends_with.clone()), table[..rows.len()]);
    let classes = numbers("1 1 5 25 219 1978 18395 171529 1601725 14956266 139629194 1303138445");
    assert_eq!(column(rows, |row| row.classes), classes[..rows.len()]);
    let with_inversion = numbers("1 1 5 17 130 1031 9393 86183 802788 7482382 69833772 651613601");
    assert_eq!(column(rows, |row| row.classes_with_inversion.unwrap()), with_inversion[..rows.len()]);
}

/// cube20.org; OEIS A080638.
fn assert_half_turn_counts(rows: &[Depth]) {
    let positions = numbers("1 18 243 3240 43239 574908 7618438 100803036 1332343288 17596479795");
    assert_eq!(column(rows, |row| row.positions), positions[..rows.len()]);
    let classes = numbers("1 2 9 75 934 12077 159131 2101575 27762103 366611212");
    assert_eq!(column(rows, |row| row.classes), classes[..rows.len()]);
}

#[test]
fn the_3x3x3_has_the_published_counts() {
    assert_bryans_table(&rows(Group::whole(Size::THREE, Qtm), to(8)));
    let half = rows(Group::whole(Size::THREE, Htm), to(7));
    assert_half_turn_counts(&half);
    // Bryan (Cube Lovers, 25 September 1998) has 7 weak maxima at depth 6, but only one of the two classes at 7.
    assert_eq!(column(&half[6..], |row| (row.local_maxima, row.strong_local_maxima)), [(7, 0), (12, 0)]);
}

#[test]
#[ignore = "slow: minutes, and 5 GiB"]
fn the_3x3x3_has_the_published_local_maxima() {
    let _alone = crate::alone();
    let scope = |depth| Scope { memory: 6 << 30, ..to(depth) };
    let quarter = rows(Group::whole(Size::THREE, Qtm), scope(11));
    assert_bryans_table(&quarter);
    assert_eq!((quarter[10].local_maxima, quarter[10].local_maximum_classes), (42, 4));
    let half = rows(Group::whole(Size::THREE, Htm), scope(9));
    assert_half_turn_counts(&half);
    assert_eq!(half[9].strong_local_maxima, 32);
}

/// Winter, Cube Lovers, 8 June 1992; Bryan, 13 August, 5 September and 27 December 1994.
#[test]
fn whole_groups_have_the_published_tables() {
    let check = |group, positions: Vec<u64>, maxima: Option<Vec<u64>>| {
        let rows = rows(group, ANY);
        assert_eq!(column(&rows, |row| row.positions), positions);
        maxima.inspect(|maxima| assert_eq!(column(&rows, |row| row.local_maxima), *maxima));
        assert_eq!(rows.last().unwrap().growth, Some(0.0));
        rows
    };
    check(
        Group::whole(Size::MIN, Htm),
        numbers("1 9 54 321 1847 9992 50136 227536 870072 1887748 623800 2644"),
        Some(numbers("0 0 0 0 11 8 96 904 13212 413392 604516 2644")),
    );
    check(
        Group::whole(Size::MIN, Qtm),
        numbers("1 6 27 120 534 2256 8969 33058 114149 360508 930588 1350852 782536 90280 276"),
        Some(numbers("0 0 0 0 0 0 0 16 53 260 1460 34088 402260 88636 276")),
    );
    check(
        Group::corners(Htm),
        numbers("1 18 243 2874 28000 205416 1168516 5402628 20776176 45391616 15139616 64736"),
        Some(numbers("0 0 0 6 88 792 15304 46068 325680 9757376 14665856 64736")),
    );
    check(
        Group::corners(Qtm),
        numbers(
            "1 12 114 924 6539 39528 199926 806136 2761740 8656152 22334112 32420448 18780864 2166720 \
            6624",
        ),
        Some(numbers("0 0 0 0 0 0 114 600 17916 10200 35040 818112 9654240 2127264 6624")),
    );
    check(
        generated("U R", Htm),
        numbers(
            "1 6 18 54 162 486 1457 4360 13016 38482 113094 328920 942351 2616973 6774848 15105592 \
            24231019 19421274 3843568 47465 54",
        ),
        None,
    );
    check(
        generated("U R", Qtm),
        numbers(
            "1 4 10 24 58 140 338 816 1970 4756 11448 27448 65260 154192 360692 827540 1851345 3968840 \
            7891990 13659821 18471682 16586822 8039455 1511110 47351 87",
        ),
        Some(numbers(
            "0 0 0 0 0 0 0 0 0 0 0 0 6 20 116 560 2291 10812 49750 237277 949970 2762948 3922311 \
            1338736 47011 87",
        )),
    );
    let squares = check(
        generated("U2 D2 R2 L2 F2 B2", Htm),
        numbers("1 6 27 120 519 1932 6484 20310 55034 113892 178495 179196 89728 16176 1488 144"),
        None,
    );
    assert_eq!(
        column(&squares, |row| row.classes),
        numbers("1 1 2 5 18 56 162 482 1258 2627 4094 4137 2231 548 114 16")
    );
}

/// Norskog, forum.cubeman.org node 235.
#[test]
fn the_4x4x4_has_the_published_counts() {
    let rows = rows(Group::whole(Size::FOUR, Sstm), to(4));
    assert_eq!(column(&rows, |row| row.positions), [1, 36, 999, 27186, 738096]);
    assert_eq!(rows[4].classes_with_inversion, None);
    // No two sequences this short differ only in centres that look alike, so inversion still pairs them.
    assert_eq!(
        column(&rows[..4], |row| row.starts_with.clone()),
        column(&rows[..4], |row| row.ends_with.clone())
    );
}

/// Every position by itself, with no symmetry, and with moves made before it as well as after.
#[test]
fn a_plain_search_agrees() {
    for (text, metric, depth) in
        [("U2 R2 F2", Htm, 30), ("U R2 F", Htm, 5), ("M U2 E2", Stm, 30), ("Rw U", Qtm, 9)]
    {
        let (group, solved) = (generated(text, metric).unwrap(), Stickers::numbered(Size::THREE));
        let (mut distances, mut levels) = (HashMap::from([(solved.clone(), 0)]), vec![vec![solved.clone()]]);
        for next in 1..=depth + 1 {
            let children = levels[next - 1]
                .iter()
                .flat_map(|cube| group.moves().iter().map(|&turn| cube.after(&[turn])));
            let is_new = |cube: &Stickers<u32>| {
                !distances.contains_key(cube) && distances.insert(cube.clone(), next).is_none()
            };
            levels.push(children.filter(is_new).collect());
        }
        for row in rows(Ok(group.clone()), Scope { list_maxima: true, ..to(depth) }) {
            let sides = [false, true].map(|is_left| {
                let (mut sizes, mut edges, mut maxima) = (vec![0; group.moves().len() + 1], 0, 0);
                for cube in &levels[row.depth] {
                    let moved = |&turn| match is_left {
                        true => cube.relabelled(|number| solved.after(&[turn]).labels()[number as usize]),
                        false => cube.after(&[turn]),
                    };
                    let around: Vec<_> = group.moves().iter().map(|turn| distances[&moved(turn)]).collect();
                    let farther = around.iter().filter(|&&distance| distance > row.depth).count() as u64;
                    sizes[around.iter().filter(|&&distance| distance < row.depth).count()] += 1;
                    (edges, maxima) = (edges + farther, maxima + u64::from(farther == 0));
                }
                (sizes, edges as f64 / levels[row.depth].len() as f64, maxima)
            });
            assert_eq!(sides[0], (row.ends_with, row.mean_branching, row.local_maxima), "{text}");
            assert_eq!(
                sides[1],
                (row.starts_with, row.mean_left_branching.unwrap(), row.local_maxima),
                "{text}"
            );
            assert_eq!(sides[0].1, sides[1].1, "the two means");
            let listed = row.maxima.unwrap();
            assert_eq!(listed.iter().map(|maximum| maximum.positions).sum::<u64>(), row.local_maxima);
            for maximum in listed {
                let cube = solved.after(&maximum.moves.moves);
                assert_eq!((distances[&cube], maximum.moves.moves.len()), (row.depth, row.depth));
                assert!(group.moves().iter().all(|&turn| distances[&cube.after(&[turn])] <= row.depth));
            }
        }
    }
}

#[test]
fn little_memory_means_slices_or_a_refusal() {
    assert_bryans_table(&rows(Group::whole(Size::THREE, Qtm), Scope { memory: 8 << 20, ..to(8) }));
    let (group, context) = (Group::whole(Size::THREE, Htm).unwrap(), Context::default());
    let Err(Error::NeedsMemory(memory)) = census(&group, Scope { memory: 8 << 20, ..to(7) }, &context) else {
        panic!("a million classes do not fit");
    };
    assert_half_turn_counts(&rows(Ok(group.clone()), Scope { memory: memory + 1, ..to(7) }));
    assert!(matches!(census(&group, to(14), &context), Err(Error::NeedsMemory(bytes)) if bytes > 1 << 50));
}
