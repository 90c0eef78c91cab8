//! The one way from stickers to a cube that a solver may be given.

use rand::Rng;
use rand::seq::SliceRandom;

use crate::inspection::Inspection;
use crate::{Cube3, Face, Pieces, Size, Stickers, Unsolvable};

/// Stickers that some moves can solve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cube {
    stickers: Stickers,
    scheme: [u8; 6],
    skeleton: Cube3,
}

impl Cube {
    /// A uniformly random cube, in the faces' letters.
    pub fn random(size: Size, rng: &mut impl Rng) -> Cube {
        fn put<const N: usize>(
            labels: &mut [u8],
            solved: &[u8],
            places: &[[usize; N]],
            pieces: &[u8],
            turns: &[u8],
        ) {
            for ((place, &piece), &turn) in places.iter().zip(pieces).zip(turns) {
                (0..N).for_each(|i| {
                    labels[place[(i + usize::from(turn)) % N]] = solved[places[usize::from(piece)][i]]
                });
            }
        }
        let (pieces, solved, skeleton) = (Pieces::of(size), Stickers::solved(size), Cube3::random(rng));
        let mut stickers = solved.clone();
        let (labels, solved) = (stickers.labels_mut(), solved.labels());
        let mut shuffled = || {
            let mut order: [u8; 24] = std::array::from_fn(|piece| piece as u8);
            order.shuffle(rng);
            order
        };
        put(labels, solved, &pieces.corners, &skeleton.corners(), &skeleton.twists());
        pieces
            .edges
            .iter()
            .for_each(|edges| put(labels, solved, edges, &skeleton.edges(), &skeleton.flips()));
        pieces.wings.iter().for_each(|wings| put(labels, solved, wings, &shuffled(), &[0; 24]));
        pieces
            .centres
            .iter()
            .for_each(|orbit| put(labels, solved, orbit.as_chunks::<1>().0, &shuffled(), &[0; 24]));
        Cube::try_from(stickers).expect("only the skeleton has conditions")
    }

    /// The stickers as they were entered.
    pub fn stickers(&self) -> &Stickers {
        &self.stickers
    }

    /// The cube's size.
    pub fn size(&self) -> Size {
        self.stickers.size()
    }

    /// Each face's colour: that of its fixed centre or, on an even cube, the one that leaves the corner
    /// at DBL where it is.
    pub fn scheme(&self) -> [u8; 6] {
        self.scheme
    }

    /// The face that the sticker at this place belongs on.
    pub fn home_of(&self, place: usize) -> Face {
        let colour = self.stickers.labels()[place];
        Face::ALL[self.scheme.iter().take_while(|&&other| other != colour).count()]
    }

    /// The corners and middle edges. An even cube has none of the latter, and shows them solved.
    pub fn skeleton(&self) -> Cube3 {
        self.skeleton
    }

    /// The stickers numbered by their places on `solved`. Centres that look alike keep their order. There is
    /// no such numbering if `solved` has other pieces.
    pub fn numbered(&self, solved: &Stickers) -> Option<Stickers<u32>> {
        fn number<const N: usize>(
            places: &[[usize; N]],
            turns: usize,
            [now, solved]: [&[u8]; 2],
            numbers: &mut [u32],
        ) -> Option<()> {
            let mut homes = places.to_vec();
            for place in places {
                let mut choices = (0..homes.len()).flat_map(|home| (0..turns).map(move |turn| (home, turn)));
                let fits = |&(home, turn): &(usize, usize)| {
                    (0..N).all(|i| now[place[i]] == solved[homes[home][(i + turn) % N]])
                };
                let (home, turn) = choices.find(fits)?;
                let home = homes.remove(home);
                (0..N).for_each(|i| numbers[place[i]] = home[(i + turn) % N] as u32);
            }
            Some(())
        }
        let (pieces, labels) = (Pieces::of(self.size()), [self.stickers.labels(), solved.labels()]);
        let mut numbered = Stickers::numbered(self.size());
        let numbers = numbered.labels_mut();
        number(&pieces.corners, 3, labels, numbers)?;
        pieces.edges.iter().try_for_each(|edges| number(edges, 2, labels, numbers))?;
        pieces.wings.iter().try_for_each(|wings| number(wings, 1, labels, numbers))?;
        let centres = pieces
            .centres
            .iter()
            .map(|orbit| &orbit[..])
            .chain(pieces.fixed_centres.iter().map(|six| &six[..]));
        for orbit in centres {
            let mut orbit = orbit.to_vec();
            orbit.sort_unstable();
            number(orbit.as_chunks::<1>().0, 1, labels, numbers)?;
        }
        Some(numbered)
    }

    /// Whether each face's centres are alike and each edge's pieces match, so that face turns are all that
    /// is left to make, parities apart.
    pub fn is_reduced(&self) -> bool {
        let n = self.size().layers();
        let block = |line: usize| if line == 0 || line == n - 1 { line } else { 1 };
        Face::ALL.into_iter().map(|face| self.stickers.face(face)).all(|face| {
            face.iter().enumerate().all(|(i, &colour)| colour == face[block(i / n) * n + block(i % n)])
        })
    }
}

/// # Panics
///
/// If it cannot be solved, which only [`Cube3::from_pieces`] can bring about.
impl From<Cube3> for Cube {
    fn from(cube: Cube3) -> Cube {
        let stickers = Stickers::new(cube.facelets().into_bytes()).ok();
        stickers
            .and_then(|stickers| Cube::try_from(stickers).ok())
            .expect("a cube that turns have made can be solved")
    }
}

impl TryFrom<Stickers> for Cube {
    type Error = Unsolvable;

    fn try_from(stickers: Stickers) -> Result<Cube, Unsolvable> {
        let inspected = Inspection::new(&stickers).and_then(|found| Ok((found.scheme, found.whole()?)));
        // A wrong count shows in some piece too, but is the plainer reason.
        let (scheme, skeleton) = inspected.map_err(|fault| miscount(&stickers).unwrap_or(fault))?;
        Ok(Cube { stickers, scheme, skeleton })
    }
}

fn miscount(stickers: &Stickers) -> Option<Unsolvable> {
    let expected = stickers.size().area();
    let counts = (0..=u8::MAX).map(char::from).zip(stickers.counts());
    let wrong: Vec<_> = counts.filter(|&(_, count)| count != 0 && count != expected).collect();
    (!wrong.is_empty()).then_some(Unsolvable::ColourCount { expected, wrong })
}
