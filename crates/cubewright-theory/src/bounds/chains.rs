//! Chains of subgroups whose every link is small enough to search whole.
//!
//! The links are those that the solver uses. A coset's name has a part for the corners and a part for the edges,
//! and each has few values, so the pairs of them number the cosets.

use cubewright_cube::{Cube3, Face};
use cubewright_search::{Cancel, Context, DistanceTable, Graph, Stage, Stop};
use cubewright_solvers::Turning;
use cubewright_solvers::chains::{Chain, Link, historical};

use super::{Derivation, Table};
use crate::each;
use crate::orbit::Orbit;

struct Halves<'a> {
    corners: Orbit,
    edges: Orbit,
    costs: &'a [u8],
}

impl<'a> Halves<'a> {
    fn new(stage: &'a Stage, cancel: &Cancel) -> Result<Self, Stop> {
        let moves: Vec<_> = stage.moves().moves().iter().map(|&turn| Cube3::of_moves(&[turn])).collect();
        let name = |cube| stage.cosets().name(cube);
        Ok(Halves {
            corners: Orbit::large(&moves, |cube| name(cube).with_edges_of(&Cube3::SOLVED), cancel)?,
            edges: Orbit::large(&moves, |cube| Cube3::SOLVED.with_edges_of(&name(cube)), cancel)?,
            costs: stage.moves().costs(),
        })
    }
}

impl Graph for Halves<'_> {
    fn vertices(&self) -> usize {
        self.corners.members.len() * self.edges.members.len()
    }

    fn costs(&self) -> &[u8] {
        self.costs
    }

    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let (width, moves) = (self.edges.members.len(), self.costs.len());
        let corners = &self.corners.next[vertex / width * moves..][..moves];
        let edges = &self.edges.next[vertex % width * moves..][..moves];
        corners.iter().zip(edges).map(move |(&corners, &edges)| corners as usize * width + edges as usize)
    }
}

/// Searches a link, and returns its table and what `inspect` makes of its graph and distances.
fn search<T>(
    link: Link,
    turning: Turning,
    context: &Context,
    inspect: impl FnOnce(&Stage, &Halves<'_>, &[u8]) -> T,
) -> Result<(Table, T), Stop> {
    let (name, chain) = (link.name(), Chain::new(vec![link], turning, None));
    let stage = chain.stages().next().expect("a link is a stage");
    let graph = Halves::new(stage, &context.cancel)?;
    let distances = DistanceTable::build(&graph, &[0], context)?;
    Ok((Table::new(name, distances.histogram(&graph)), inspect(stage, &graph, distances.distances())))
}

pub(super) fn tables(links: Vec<Link>, turning: Turning, context: &Context) -> Result<Vec<Table>, Stop> {
    links.into_iter().map(|link| Ok(search(link, turning, context, |_, _, _| ())?.0)).collect()
}

/// Thistlethwaite's four stages, searched whole.
pub fn thistlethwaite(context: &Context) -> Result<Derivation, Stop> {
    tables(historical::thistlethwaite(), Turning::Half, context).map(Derivation::of_stages)
}

/// Reid's three stages, by way of <U, R, F> and <U, R2, F2>.
pub fn reid_1992(turning: Turning, context: &Context) -> Result<Derivation, Stop> {
    let mut links = historical::reid();
    let (last, needed) = search(links.remove(2), turning, context, |stage, graph, distances| {
        let needs = |vertex: usize| {
            let sides =
                graph.neighbours(vertex).zip(stage.moves().moves()).filter(|(_, turn)| turn.face != Face::U);
            sides.map(|(other, _)| distances[vertex].min(distances[other])).max()
        };
        let (reached, mut most) =
            ((0..graph.vertices()).filter(|&vertex| distances[vertex] != u8::MAX), None);
        each(reached, &context.cancel, |vertex| most = most.max(needs(vertex))).map(|()| most)
    })?;
    let needed = needed?.map_or(0, usize::from);
    let stages = tables(links, turning, context)?.into_iter().chain([last]).collect();
    Ok(Derivation::of_stages(stages).joined(needed))
}
