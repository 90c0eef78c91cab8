use cubewright_cube::Metric::{Aqtm, Atm, Htm, Qtm, Ssqtm, Sstm, Stm};
use cubewright_cube::{Metric, Size};
use cubewright_search::{Cancel, Context, MoveSet, Stop, bits};
use cubewright_theory::census::{Group, Scope, census};
use cubewright_theory::estimate::estimate;
use cubewright_theory::sequences::{Automaton, bryan, closed_form, hoey, positions};
use num_bigint::BigUint;

use crate::numbers;

fn automaton(size: Size, metric: Metric) -> Automaton {
    Automaton::new(size, metric, &Cancel::default()).unwrap()
}

fn counts(size: Size, metric: Metric, lengths: usize) -> Vec<BigUint> {
    automaton(size, metric).counts().take(lengths).collect()
}

fn small(counts: Vec<BigUint>) -> Vec<u64> {
    counts.iter().map(|count| count.try_into().unwrap()).collect()
}

/// Rokicki, Kociemba, Davidson and Dethridge, table 5.1; Hoey, Cube Lovers, 9 January 1981.
#[test]
fn three_ways_give_the_published_counts() {
    let [half, quarter] = [Htm, Qtm].map(|metric| counts(Size::THREE, metric, 200));
    assert_eq!(half[20].to_string(), "43946585901564160587264");
    assert_eq!(
        small(quarter[..10].to_vec()),
        numbers("1 12 114 1068 10011 93840 879624 8245296 77288598 724477008")
    );
    assert!(hoey(Htm).unwrap().take(200).eq(half));
    assert!(hoey(Qtm).unwrap().take(200).eq(quarter.clone()));
    assert!(bryan().take(200).map(|terms| terms.iter().sum::<BigUint>()).eq(quarter));
    assert_eq!(small(bryan().nth(5).unwrap().to_vec()), [0, 80088, 12816, 912, 24]);
}

#[test]
fn the_solvers_walk_just_these_sequences() {
    fn walk(moves: &MoveSet, last: Option<usize>, left: usize) -> u64 {
        let next = bits(moves.successors(last) & moves.affordable(left));
        u64::from(left == 0)
            + next.map(|index| walk(moves, Some(index), left - moves.cost(index))).sum::<u64>()
    }
    for metric in [Htm, Qtm] {
        let walked: Vec<_> = (0..6).map(|length| walk(&MoveSet::face_turns(metric), None, length)).collect();
        assert_eq!(small(counts(Size::THREE, metric, 6)), walked);
    }
}

#[test]
fn short_sequences_make_nearly_as_many_positions() {
    for (size, depth) in [(Size::MIN, 2), (Size::THREE, 2), (Size::FOUR, 3)] {
        for metric in [Htm, Qtm, Stm, Sstm, Ssqtm] {
            let scope = Scope { depth: Some(depth), list_maxima: false, memory: 1 << 30 };
            let rows = census(&Group::whole(size, metric).unwrap(), scope, &Context::default()).unwrap();
            let counts = small(counts(size, metric, depth + 1));
            // `M2 E2` is `E2 M2`, and a few more are alike.
            for (row, count) in rows.iter().zip(counts) {
                assert!((count - count / 100..=count).contains(&row.positions), "{size} {metric}");
            }
        }
    }
    assert_eq!([Atm, Aqtm].map(|metric| small(counts(Size::THREE, metric, 2))[1]), [45, 24]);
}

/// The 4x4x4's are Rokicki's, forum.cubeman.org node 541.
#[test]
fn the_lower_bounds_are_the_published_ones() {
    let bound = |size, metric| automaton(size, metric).lower_bound(&positions(size));
    assert_eq!([Htm, Qtm].map(|metric| bound(Size::THREE, metric)), [18, 21]);
    assert_eq!([Htm, Sstm, Stm].map(|metric| bound(Size::FOUR, metric)), [35, 32, 29]);
    assert_eq!(positions(Size::FOUR).to_string(), "7401196841564901869874093974498574336000000000");
    for (size, metric) in
        (2..9).flat_map(|layers| Metric::ALL.map(|metric| (Size::new(layers).unwrap(), metric)))
    {
        let counts = counts(size, metric, bound(size, metric) + 1);
        let (all, shorter) = (positions(size), counts[..counts.len() - 1].iter().sum::<BigUint>());
        assert!(shorter < all && all <= counts.iter().sum(), "{size} {metric}");
    }
    let factor = automaton(Size::THREE, Htm).branching_factor();
    assert!((factor - 6.0 - 3.0 * 6.0_f64.sqrt()).abs() < 1e-12);
}

/// Kociemba, forum.cubeman.org, 23 May 2007.
#[test]
fn the_model_gives_kociembas_values() {
    let rows = estimate(&automaton(Size::THREE, Htm), None, &[], &Cancel::default()).unwrap();
    let fractions: Vec<_> = rows[14..=20].iter().map(|row| format!("{:.2e}", row.fraction)).collect();
    assert_eq!(fractions, ["1.80e-4", "2.39e-3", "3.14e-2", "3.36e-1", "6.28e-1", "2.10e-3", "1.84e-36"]);
    assert!((rows.iter().map(|row| row.fraction).sum::<f64>() - 1.0).abs() < 1e-12);
    assert_eq!(
        (format!("{:.2}", closed_form(4)), rows[4].cumulative.to_string()),
        ("46756.29".into(), "46756".into())
    );
}

#[test]
fn a_sample_has_wilsons_intervals() {
    let sample = [17, 17, 17, 18, 18, 18, 18, 18, 18, 19];
    let rows = estimate(&automaton(Size::THREE, Htm), Some(2), &sample, &Cancel::default()).unwrap();
    assert_eq!((rows.len(), rows[17].sampled, rows[17].sampled_fraction), (20, Some(3), Some(0.3)));
    assert_eq!(rows[17].interval.unwrap().map(|end| format!("{end:.4}")), ["0.1078", "0.6032"]);
}

#[test]
fn a_deep_estimate_can_be_cancelled() {
    let start = std::time::Instant::now();
    let soon = Cancel::default().child_when(move || start.elapsed().as_millis() > 10);
    let rows = estimate(&automaton(Size::THREE, Htm), Some(20_000), &[], &soon);
    assert_eq!(rows.err(), Some(Stop::Cancelled));
}
