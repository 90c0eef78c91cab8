//! Orbits and subgroups that are small enough to list.

use std::collections::HashMap;
use std::hash::Hash;

use cubewright_cube::{Cube3, Turn};
use cubewright_notation::{Alg, Reading};
use cubewright_search::{Cancel, Stop};

/// The generators of the square group.
pub const HALF_TURNS: &str = "U2, D2, R2, L2, F2, B2";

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
pub struct Orbit {
    /// The identity first.
    pub members: Vec<Cube3>,
    /// For each member and generator, the place of their product's name.
    pub next: Vec<u32>,
}

impl Orbit {
    /// One that takes only milliseconds.
    pub fn new<K: Eq + Hash>(generators: &[Cube3], name: impl Fn(Cube3) -> K) -> Self {
        Orbit::large(generators, name, &Cancel::default()).expect("no one else has the switch")
    }

    pub fn large<K: Eq + Hash>(
        generators: &[Cube3],
        name: impl Fn(Cube3) -> K,
        cancel: &Cancel,
    ) -> Result<Self, Stop> {
        let (mut members, mut next) = (vec![Cube3::SOLVED], Vec::new());
        let mut places = HashMap::from([(name(Cube3::SOLVED), 0)]);
        while let Some(&member) = members.get(next.len() / generators.len()) {
            cancel.check()?;
            for product in generators.iter().map(|&generator| member * generator) {
                next.push(*places.entry(name(product)).or_insert_with(|| {
                    members.push(product);
                    members.len() as u32 - 1
                }));
            }
        }
        Ok(Orbit { members, next })
    }
}

/// The 3,981,312 solvable cubes with no twists or flips that keep each piece within its set of four.
pub fn shuffled_within(corners: [[u8; 4]; 2], edges: [[u8; 4]; 3]) -> impl Iterator<Item = Cube3> {
    let digits = (0..=u8::MAX).map(|digits| [0, 2, 4, 6].map(|shift| usize::from(digits >> shift & 3)));
    let orders: Vec<_> = digits.filter(|order| (0..4).all(|place| order.contains(&place))).collect();
    let cube = move |mut code: usize| {
        let mut pieces = ([(0, 0); 8], [(0, 0); 12]);
        for (pieces, sets) in [(&mut pieces.0[..], &corners[..]), (&mut pieces.1[..], &edges[..])] {
            for set in sets {
                set.iter()
                    .zip(orders[code % 24])
                    .for_each(|(&place, from)| pieces[usize::from(place)].0 = set[from]);
                code /= 24;
            }
        }
        Cube3::from_pieces(pieces.0, pieces.1)
    };
    (0..24_usize.pow(5)).map(cube).filter(Cube3::parities_agree)
}
