//! The commutators that move one cell's pieces and no others, found by trying them all on a 9x9x9.
//!
//! They are written in slots, a cell's six layers, and so serve every cell of their kind on every size.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::OnceLock;

use cubewright_cube::{Size, Stickers, simd_level};
use fearless_simd::dispatch;

use super::Failure;
use super::cell::{Cell, Kind, Places, STILL, layers, orbits, permute, sources};
use super::step::{Step, push};

/// An axis, a slot and a number of quarters.
pub const CODES: usize = 54;
/// No commutator with more quarter turns is kept.
const DEAREST: usize = 10;

fn code(step: Step) -> usize {
    usize::from(step.axis * 18 + step.layer * 3 + step.quarters - 1)
}

/// Steps whose layers are slots.
#[derive(Clone, Copy)]
pub struct Word {
    steps: [Step; 8],
    length: u8,
}

impl Word {
    /// The steps for a cell.
    #[inline(always)]
    pub fn on(&self, layers: [u8; 6]) -> impl DoubleEndedIterator<Item = Step> + Clone + '_ {
        self.steps[..usize::from(self.length)]
            .iter()
            .map(move |step| Step { layer: layers[usize::from(step.layer)], ..*step })
    }
}

/// How a 3-cycle is made: by a commutator, or by a set-up step around another 3-cycle.
#[derive(Clone, Copy)]
enum Way {
    Direct(usize),
    SetUp(Step, usize),
}

pub struct Algorithms {
    /// In order of their first two steps.
    pub words: Vec<Word>,
    pub sources: Vec<Places>,
    starts: Vec<usize>,
    /// By orbit and three places.
    cycles: Vec<Option<Way>>,
}

/// The 3-cycle that takes each of these places' pieces to the next, named from its least.
fn cycle(orbit: usize, mut places: [u8; 3]) -> usize {
    let least = (0..3).min_by_key(|&i| places[i]).unwrap_or(0);
    places.rotate_left(least);
    places.iter().fold(orbit, |index, &place| index * 24 + usize::from(place))
}

impl Algorithms {
    pub fn of(kind: Kind) -> &'static Algorithms {
        static ALL: [OnceLock<Algorithms>; 4] = [const { OnceLock::new() }; 4];
        ALL[kind as usize].get_or_init(|| Algorithms::new([(0, 1), (1, 1), (1, 4), (1, 2)][kind as usize]))
    }

    fn new((row, column): (usize, usize)) -> Algorithms {
        let size = Size::new(9).expect("that is a size");
        let (layers, orbits, solved) =
            (layers(size, row, column), orbits(size, row, column), Stickers::numbered(size));
        let slots =
            (0..6_u8).filter(|&slot| !layers[..usize::from(slot)].contains(&layers[usize::from(slot)]));
        let steps: Vec<_> = slots
            .flat_map(|layer| (0..9).map(move |i| Step { axis: i / 3, layer, quarters: i % 3 + 1 }))
            .collect();
        let made = |word: &[Step]| {
            let moves = word
                .iter()
                .map(|step| Step { layer: layers[usize::from(step.layer)], ..*step }.to_move(size));
            solved.after(&moves.collect::<Vec<_>>())
        };
        let mut turns = [[STILL; 2]; CODES];
        steps.iter().for_each(|&step| turns[code(step)] = sources(&made(&[step]), &orbits));
        let level = simd_level();
        let effect = |word: &[Step]| {
            let mut all = [STILL; 2];
            dispatch!(level, simd => word.iter().for_each(|&step| permute(simd, &mut all, &turns[code(step)])));
            all
        };
        let moved = |effect: &Places| {
            effect
                .map(|orbit| (0..24).filter(|&place| orbit[usize::from(place)] != place).collect::<Vec<u8>>())
        };
        let mut found = BTreeMap::new();
        let mut consider = |mut word: Vec<Step>| {
            let quarters: usize = word.iter().map(|step| 2 - usize::from(step.quarters % 2)).sum();
            if quarters > DEAREST || word.windows(2).any(|pair| pair[0].axis == pair[1].axis) {
                return;
            }
            let is_moved = |(found, home): &(&u8, &u8)| found != home;
            let pieces =
                effect(&word).as_flattened().iter().zip([STILL; 2].as_flattened()).filter(is_moved).count();
            let stickers =
                || made(&word).labels().iter().zip(0..).filter(|&(&found, home)| found != home).count();
            if (3..=6).contains(&pieces) && stickers() == pieces * (1 + usize::from(row == 0)) {
                for _ in 0..word.len() {
                    found.insert(word.iter().map(|&step| code(step)).collect::<Vec<_>>(), word.clone());
                    word.rotate_left(1);
                }
            }
        };
        for (&x, &z) in steps.iter().flat_map(|x| steps.iter().map(move |z| (x, z))) {
            consider(vec![x, z, x.inverse(), z.inverse()]);
            // One side of a commutator that moves so little is a slice.
            for &y in steps.iter().filter(|_| x.layer >= 2 || z.layer >= 2) {
                consider(vec![x, y, z, y.inverse(), x.inverse(), y, z.inverse(), y.inverse()]);
            }
        }
        let firsts: Vec<_> = found.keys().map(|codes| codes[0] * CODES + codes[1]).collect();
        let sources: Vec<_> = found.values().map(|word| effect(word)).collect();
        let word = |word: &Vec<Step>| Word {
            steps: std::array::from_fn(|i| word.get(i).copied().unwrap_or_default()),
            length: word.len() as u8,
        };

        let (mut cycles, mut waiting) = (vec![None; 2 * 24 * 24 * 24], VecDeque::new());
        for (index, (effect, word)) in sources.iter().zip(found.values()).enumerate() {
            let places = moved(effect);
            if places.concat().len() == 3 && word.iter().all(|step| step.quarters != 2) {
                let orbit = usize::from(places[0].is_empty());
                let (last, from) = (places[orbit][0], |place: u8| effect[orbit][usize::from(place)]);
                waiting.push_back((orbit, [from(from(last)), from(last), last], Way::Direct(index)));
            }
        }
        while let Some((orbit, places, way)) = waiting.pop_front() {
            let known = cycle(orbit, places);
            if cycles[known].is_none() {
                cycles[known] = Some(way);
                let set_up = |&step: &Step| {
                    (
                        orbit,
                        places.map(|place| turns[code(step)][orbit][usize::from(place)]),
                        Way::SetUp(step, known),
                    )
                };
                waiting.extend(steps.iter().map(set_up));
            }
        }
        let starts =
            (0..=CODES * CODES).map(|first| firsts.partition_point(|&other| other < first)).collect();
        Algorithms { words: found.values().map(word).collect(), sources, starts, cycles }
    }

    /// Those that start with these steps on a cell, or with just the first.
    #[inline(always)]
    pub fn starting(&self, cell: &Cell, first: Step, second: Option<Step>) -> Range<usize> {
        let code = |step: Step| {
            Some(cell.slots(step.layer))
                .filter(|&set| set != 0)
                .map(|set| code(Step { layer: set.trailing_zeros() as u8, ..step }))
        };
        match (code(first), second.map(code)) {
            (Some(first), None) => self.starts[first * CODES]..self.starts[(first + 1) * CODES],
            (Some(first), Some(Some(second))) => {
                self.starts[first * CODES + second]..self.starts[first * CODES + second + 1]
            }
            _ => 0..0,
        }
    }

    /// Adds to a word the 3-cycles that solve a cell, as it is at the word's end.
    pub fn finish(&self, cell: &Cell, word: &mut Vec<Step>) -> Result<(), Failure> {
        for (orbit, (found, wanted)) in cell.found.iter().zip(&cell.wanted).enumerate() {
            let mut homes: Vec<u8> = STILL[..24].into();
            let mut open: Vec<_> = (0..24).filter(|&place| found[place] != wanted[place]).collect();
            for place in open.clone() {
                let home =
                    open.iter().position(|&home| wanted[home] == found[place]).ok_or(Failure::Unreachable)?;
                homes[place] = open.swap_remove(home) as u8;
            }
            if cubewright_cube::is_odd(&homes) {
                let alike =
                    (0..24).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| found[a] == found[b]);
                let at_home = |place: usize| usize::from(homes[place]) == place;
                let (a, b) = alike
                    .min_by_key(|&(a, b)| u8::from(at_home(a)) + u8::from(at_home(b)))
                    .ok_or(Failure::Unreachable)?;
                homes.swap(a, b);
            }
            while let Some(first) = (0..24).find(|&place| usize::from(homes[place]) != place) {
                let second = usize::from(homes[first]);
                let others = (0..24).filter(|&place| usize::from(homes[place]) != place);
                let mut thirds = [usize::from(homes[second])].into_iter().chain(others);
                let third =
                    thirds.find(|&place| place != first && place != second).ok_or(Failure::Unreachable)?;
                self.write(cycle(orbit, [first, second, third].map(|place| place as u8)), cell, word);
                (homes[second], homes[third], homes[first]) = (homes[first], homes[second], homes[third]);
            }
        }
        Ok(())
    }

    fn write(&self, cycle: usize, cell: &Cell, word: &mut Vec<Step>) {
        match self.cycles[cycle].expect("set-up steps reach any three places") {
            Way::Direct(index) => self.words[index].on(cell.layers).for_each(|step| push(word, step)),
            Way::SetUp(step, inner) => {
                let step = Step { layer: cell.layers[usize::from(step.layer)], ..step };
                push(word, step);
                self.write(inner, cell, word);
                push(word, step.inverse());
            }
        }
    }
}
