//! The historical methods against their published bounds.

use cubewright_cube::{Cube3, Metric, Size, Turn, simplify};
use cubewright_search::{Context, Run};
use cubewright_solvers::Turning;
use cubewright_solvers::chains::{Chain, historical};

use crate::{parsed, random_cubes};

/// Kloosterman's own example of a last stage of 18 moves (Cube Lovers, 1992).
#[test]
fn kloostermans_longest_stage_cancels_a_move_at_its_join() {
    let (chain, context) = (Chain::new(historical::kloosterman(), Turning::Half, None), Context::default());
    let deepest = parsed("L2 U R2 B2 U2 B2 L2 D2 L2 F2 D' L2 B2 F2 L2 F2 U' D");
    for side in ["R2", "F2", "L2", "B2"] {
        let legs = chain.solve(deepest * parsed(side), &mut Run::new(&context, None)).unwrap();
        assert_eq!(Vec::from_iter(legs.iter().map(|leg| leg.moves.len())), [0, 0, 1, 18]);
        assert_eq!(simplify(Size::THREE, legs.into_iter().flat_map(|leg| leg.moves)).len(), 17);
    }
}

#[test]
fn a_move_is_saved_at_each_join_where_some_shortest_solution_saves_one() {
    let (chain, context) = (Chain::new(historical::reid(), Turning::Half, None), Context::default());
    let (run, mut savings) = (&mut Run::new(&context, None), 0);
    let turns = |moves: &[cubewright_cube::Move]| Vec::from_iter(moves.iter().copied().map(Turn::of_face));
    for cube in random_cubes(300) {
        let legs = chain.solve(cube, run).unwrap();
        let (before, last) =
            (simplify(Size::THREE, [&legs[0].moves[..], &legs[1].moves].concat()), &legs[2].moves);
        let (mut all, stage) = (Vec::new(), chain.stages().last().unwrap());
        stage.search(cube.after(turns(&before)), last.len(), usize::MAX, &mut all, run).unwrap();
        let joined = |moves: &Vec<_>| {
            Metric::Htm.length(Size::THREE, &simplify(Size::THREE, [&before[..], moves].concat()))
        };
        assert_eq!(Some(joined(last)), all.iter().map(joined).min());
        assert_eq!(cube.after(turns(&before)).after(turns(last)), Cube3::SOLVED);
        savings += before.len() + last.len() - joined(last);
    }
    assert!(savings > 50);
}
