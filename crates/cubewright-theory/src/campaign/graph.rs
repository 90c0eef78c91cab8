//! The set graph: a vertex for each class of cosets, and the bound that solved ones put on all.
//!
//! Cosets that are one move apart have bounds that differ by at most 1. And a position lies in three cosets, one for
//! each axis that may be upright, so it is within the least of their three bounds. That argument is made on whole
//! rows of the graph: on the edges alone, whatever the twists.

use std::collections::HashSet;

use cubewright_cube::{Amount, Cube3, Face, Metric, Symmetry, Turn};
use cubewright_search::coordinate::{FLIP, FLIP_SLICE, TWIST};
use cubewright_search::{Context, DistanceTable, Graph, MoveSet, MoveTable, Product, Stop};

use crate::each;
use crate::orbit::{Orbit, cubes};

/// The cosets of H up to its 16 symmetries: 64,430 rows for the edges, by 2,187 twists.
pub fn cosets_of_h(moves: &MoveSet) -> Product<Cube3> {
    // Five turns reach every row, and are explored sooner than eighteen.
    let few = [Face::U, Face::R, Face::F, Face::D, Face::L].map(|face| Turn::new(face, Amount::Clockwise));
    let rows = MoveTable::new(FLIP_SLICE, Cube3::SOLVED, &MoveSet::of_turns(few, Metric::Htm));
    Product::new(rows, MoveTable::new(TWIST, Cube3::SOLVED, moves), Symmetry::upright())
}

/// A solvable cube at a vertex, whose column gives the twists if there are several.
pub fn cube_of(graph: &Product<Cube3>, vertex: usize) -> Cube3 {
    let [row, column] = graph.examples(vertex).expect("every coset has a cube");
    let column = if graph.width() > 1 { column } else { row };
    let pieces = |pieces: &[u8], turns: &[u8], place: usize| (pieces[place], turns[place]);
    let corners = std::array::from_fn(|place| pieces(&row.corners(), &column.twists(), place));
    Cube3::from_pieces(corners, std::array::from_fn(|place| pieces(&row.edges(), &row.flips(), place)))
}

/// The cosets of a subgroup that the upright symmetries keep.
pub struct SetGraph {
    pub(super) cosets: Product<Cube3>,
    /// Each set of three rows that some position lies in.
    pub(super) triples: Vec<[u32; 3]>,
}

impl SetGraph {
    /// The graph of H.
    pub fn of_h(context: &Context) -> Result<SetGraph, Stop> {
        // A position's three rows depend only on its edges' flips, and on which slice each belongs to.
        let slices = |cube: Cube3| cube.edges().map(|edge| if edge < 8 { edge % 2 } else { 2 });
        let (turns, mut seen) = (cubes("U, R, F, D, L, B"), HashSet::new());
        let mut ways = Orbit::new(&turns, slices).members;
        ways.retain(|&way| {
            !seen.contains(&slices(way)) && {
                seen.extend(Symmetry::all().map(|by| slices(way.mapped(by))));
                true
            }
        });
        let flips = Orbit::new(&turns, |cube| (FLIP.of)(&cube)).members;
        let flipped = |way: Cube3, flips: [u8; 12]| {
            Cube3::from_pieces(
                std::array::from_fn(|place| (place as u8, 0)),
                std::array::from_fn(|place| (way.edges()[place], flips[place])),
            )
        };
        let positions =
            ways.iter().flat_map(|&way| flips.iter().map(move |other| flipped(way, other.flips())));
        SetGraph::new(cosets_of_h(&MoveSet::face_turns(Metric::Htm)), positions, context)
    }

    /// Every position must lie in the same three rows as one of `positions` does.
    pub fn new(
        cosets: Product<Cube3>,
        positions: impl Iterator<Item = Cube3>,
        context: &Context,
    ) -> Result<SetGraph, Stop> {
        let triple = |cube: Cube3| {
            let mut rows = Symmetry::ABOUT_CORNER.map(|by| cosets.row(&cube.mapped(by)) as u32);
            rows.sort_unstable();
            rows
        };
        let mut triples = Vec::new();
        each(positions, &context.cancel, |cube| triples.push(triple(cube)))?;
        triples.sort_unstable();
        triples.dedup();
        Ok(SetGraph { cosets, triples })
    }

    pub(super) fn rows(&self) -> usize {
        self.cosets.vertices() / self.cosets.width()
    }

    /// Each vertex's bound, if it is at most `farthest`, given those of some cosets.
    pub(super) fn bounds(
        &self,
        solved: &[(Cube3, u8)],
        farthest: u8,
        context: &Context,
    ) -> Result<DistanceTable, Stop> {
        let mut goals = Vec::with_capacity(solved.len());
        each(solved, &context.cancel, |(cube, bound)| goals.push((self.cosets.vertex(cube), *bound)))?;
        DistanceTable::grow(&self.cosets, &goals, farthest, context)
    }

    /// The bound on every position that follows from the vertices' bounds, if there is one.
    pub(super) fn bound(&self, bounds: &DistanceTable) -> Option<usize> {
        let worst: Vec<_> = bounds
            .distances()
            .chunks(self.cosets.width())
            .map(|row| row.iter().fold(0, |a, &b| b.max(a)))
            .collect();
        let best_axis = |rows: &[u32; 3]| rows.iter().map(|&row| worst[row as usize]).min();
        self.triples.iter().filter_map(best_axis).max().filter(|&bound| bound != u8::MAX).map(usize::from)
    }
}
