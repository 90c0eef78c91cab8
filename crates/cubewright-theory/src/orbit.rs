//! Small orbits, listed.

use std::collections::HashMap;
use std::hash::Hash;

use cubewright_cube::{Cube3, Turn};
use cubewright_notation::{Alg, Reading};

/// Sequences with commas between them, each as a cube.
pub fn cubes(generators: &str) -> Vec<Cube3> {
    let read = |word| Alg::read(word, &Reading::default()).map(|alg| Cube3::of_moves(&alg.moves));
    generators.split(',').map(read).collect::<Result<_, _>>().expect("the generators are moves")
}

/// The ten turns of H.
pub fn turns_of_h() -> impl Iterator<Item = Turn> {
    Turn::all().filter(|&turn| cubewright_solvers::two_phase::is_in_h(turn))
}

/// Some products of generators: one for each name that any has.
pub struct Orbit<K> {
    /// The identity first.
    pub members: Vec<Cube3>,
    pub places: HashMap<K, u32>,
    /// For each member and generator, the place of their product's name.
    pub next: Vec<u32>,
}

impl<K: Eq + Hash> Orbit<K> {
    pub fn new(generators: &[Cube3], name: impl Fn(Cube3) -> K) -> Self {
        let (mut members, mut next) = (vec![Cube3::SOLVED], Vec::new());
        let mut places = HashMap::from([(name(Cube3::SOLVED), 0)]);
        while let Some(&member) = members.get(next.len() / generators.len()) {
            for product in generators.iter().map(|&generator| member * generator) {
                next.push(*places.entry(name(product)).or_insert_with(|| {
                    members.push(product);
                    members.len() as u32 - 1
                }));
            }
        }
        Orbit { members, places, next }
    }
}

/// Each solvable cube that has the corners of one of `corners` and the edges of one of `edges`.
pub fn pairs<'a>(corners: &'a [Cube3], edges: &'a [Cube3]) -> impl Iterator<Item = Cube3> + 'a {
    let all =
        corners.iter().flat_map(move |corners| edges.iter().map(move |edges| corners.with_edges_of(edges)));
    all.filter(Cube3::parities_agree)
}
