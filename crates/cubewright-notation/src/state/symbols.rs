//! A state's text, cut into a symbol for each sticker.
//!
//! A symbol may be a character or a word, and case may or may not matter. Each way is tried, and the one that
//! comes closest to six symbols in equal numbers is taken.

use cubewright_cube::{Size, StickerCountError, Stickers};

use super::State;
use super::layout::Order;
use crate::ReadError;
use crate::error::shown;
use crate::input::FEWEST_STICKERS;
use crate::tidy::is_blank;

pub const BAD_NUMBERS: &str = "sticker-numbers";
/// More different symbols than this are not colours, however misread.
const MOST_NAMES: usize = 26;
/// The colours that have names and pictures of their own.
const COLOURS: [(u8, [&str; 3]); 6] = [
    (b'w', ["white", "⬜", "⚪"]),
    (b'y', ["yellow", "🟨", "🟡"]),
    (b'r', ["red", "🟥", "🔴"]),
    (b'o', ["orange", "🟧", "🟠"]),
    (b'g', ["green", "🟩", "🟢"]),
    (b'b', ["blue", "🟦", "🔵"]),
];

pub fn is_separator(c: char) -> bool {
    is_blank(c)
        || matches!(c, ',' | ';' | '|' | '/' | '-' | '_' | '.' | ':' | '+' | '*' | '"' | '\'')
        || matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '─'..='╿')
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    Characters,
    Words,
    /// Punctuation is a symbol too.
    AllCharacters,
}

impl Cut {
    pub fn apply(self, text: &str) -> impl Iterator<Item = &str> {
        let words =
            text.split(move |c| if self == Cut::AllCharacters { is_blank(c) } else { is_separator(c) });
        words
            .filter(|word| !word.is_empty())
            .flat_map(move |word| word.split_inclusive(move |_| self != Cut::Words))
    }
}

pub struct Symbols {
    cut: Cut,
    labels: Labels,
}

enum Labels {
    Colours {
        /// An ASCII symbol for each sticker.
        colours: Vec<u8>,
        /// Each symbol as written and as kept, with its count, commonest first.
        tally: Vec<(String, u8, usize)>,
    },
    /// Each sticker's place on the solved cube, from 0, and whether they were written so.
    Numbers(Vec<u32>, bool),
}

impl Symbols {
    /// The symbols of text that is nothing but six ASCII characters, each on as many stickers as a face has.
    pub fn of_bare_cube(text: &str) -> Option<Symbols> {
        let size = Size::with_stickers(text.len())?;
        if !text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\'') {
            return None;
        }
        let mut counts = [0_u32; 128];
        text.bytes().for_each(|byte| counts[usize::from(byte)] += 1);
        let even = text.bytes().all(|byte| counts[usize::from(byte)] as usize == size.area());
        even.then(|| Symbols {
            cut: Cut::AllCharacters,
            labels: Labels::Colours { colours: text.into(), tally: Vec::new() },
        })
    }

    pub fn of(text: &str) -> Result<Symbols, ReadError> {
        let mut best: Option<Symbols> = None;
        for cut in [Cut::Characters, Cut::Words, Cut::AllCharacters] {
            for symbols in
                [false, true].into_iter().filter_map(|any_case| Symbols::colours(text, cut, any_case))
            {
                if symbols.is_exact() {
                    return Ok(symbols);
                }
                let plausible = symbols.count() >= FEWEST_STICKERS;
                if plausible && best.as_ref().is_none_or(|best| symbols.imbalance() < best.imbalance()) {
                    best = Some(symbols);
                }
            }
        }
        Symbols::numbers(text).or(best.map(Ok)).unwrap_or_else(|| {
            Err(match Cut::Characters.apply(text).take(Size::MAX.stickers() + 1).count() {
                found if found > Size::MAX.stickers() => ReadError::new(
                    "limit",
                    format!("too many stickers: the largest cube is the {}", Size::MAX),
                ),
                found @ ..FEWEST_STICKERS => ReadError::new(
                    "sticker-count",
                    StickerCountError { found, nearest: Size::MIN }.to_string(),
                ),
                _ => ReadError::new("colour-count", "this is neither moves nor stickers in six colours"),
            })
        })
    }

    /// None if there are far too many stickers or colours.
    fn colours(text: &str, cut: Cut, any_case: bool) -> Option<Symbols> {
        let (mut names, mut indices) = (Vec::<(&str, usize)>::new(), Vec::new());
        for symbol in cut.apply(text) {
            let known = names
                .iter()
                .position(|&(name, _)| name == symbol || any_case && name.eq_ignore_ascii_case(symbol));
            let index = known.unwrap_or(names.len());
            if index == MOST_NAMES || indices.len() > Size::MAX.stickers() + Size::MAX.layers() {
                return None;
            }
            names.extend(known.is_none().then_some((symbol, 0)));
            names[index].1 += 1;
            indices.push(index as u8);
        }
        let letters = letters_for(&names.iter().map(|&(name, _)| name).collect::<Vec<_>>(), any_case);
        let colours = indices.into_iter().map(|index| letters[usize::from(index)]).collect();
        let mut tally: Vec<_> = names
            .into_iter()
            .zip(letters)
            .map(|((name, count), letter)| (shown(name), letter, count))
            .collect();
        tally.sort_by_key(|&(_, letter, count)| (std::cmp::Reverse(count), letter));
        Some(Symbols { cut, labels: Labels::Colours { colours, tally } })
    }

    /// None unless the words are mostly numbers that could be those of the stickers.
    fn numbers(text: &str) -> Option<Result<Symbols, ReadError>> {
        let words = Cut::Words.apply(text).take(Size::MAX.stickers() + 1);
        let numbers = words
            .map(|word| word.trim_start_matches(['N', 'n']).parse().ok())
            .collect::<Option<Vec<u32>>>()?;
        let count = numbers.len();
        if count < FEWEST_STICKERS
            || 2 * numbers.iter().filter(|&&number| (7..=count).contains(&(number as usize))).count() < count
        {
            return None;
        }
        let first = u32::from(!numbers.contains(&0) && !text.contains(['N', 'n']));
        let mut seen = vec![false; count];
        let mut is_stray = |number: u32| {
            seen.get_mut((number - first) as usize).is_none_or(|seen| std::mem::replace(seen, true))
        };
        let strays: Vec<_> = numbers.iter().filter(|&&number| is_stray(number)).collect();
        if let Some(missing) =
            seen.iter().position(|&seen| !seen).filter(|_| Size::with_stickers(count).is_some())
        {
            let (last, missing) = (count as u32 - 1 + first, missing as u32 + first);
            let message = format!(
                "stickers are numbered {first} to {last}, once each, but there is a {} too many and no {missing}",
                strays[0]
            );
            return Some(Err(ReadError::new(BAD_NUMBERS, message)));
        }
        let labels = Labels::Numbers(numbers.into_iter().map(|number| number - first).collect(), first == 0);
        Some(Ok(Symbols { cut: Cut::Words, labels }))
    }

    fn count(&self) -> usize {
        match &self.labels {
            Labels::Colours { colours, .. } => colours.len(),
            Labels::Numbers(numbers, _) => numbers.len(),
        }
    }

    fn tally(&self) -> &[(String, u8, usize)] {
        match &self.labels {
            Labels::Colours { tally, .. } => tally,
            Labels::Numbers(..) => &[],
        }
    }

    /// How many symbols a part of the text has.
    pub fn count_in(&self, text: &str) -> usize {
        self.cut.apply(text).count()
    }

    /// The share of the stickers that would have to change for there to be six colours in equal numbers.
    fn imbalance(&self) -> f64 {
        let share = self.count() as f64 / 6.0;
        let kept: f64 = self.tally().iter().take(6).map(|&(.., count)| share.min(count as f64)).sum();
        1.0 - kept / (6.0 * share).max(1.0)
    }

    pub fn is_exact(&self) -> bool {
        let area = Size::nearest(self.count()).area();
        self.tally().len() == 6 && self.tally().iter().all(|&(.., count)| count == area)
    }

    /// Whether one sticker more or fewer would make them a cube's.
    pub fn is_off_by_one(&self) -> bool {
        let area = Size::nearest(self.count()).area();
        self.tally().len() == 6
            && self.tally().iter().map(|&(.., count)| count.abs_diff(area)).sum::<usize>() == 1
    }

    /// Whether the colours are about as even as those of a cube with a face left out.
    pub fn is_balanced(&self) -> bool {
        self.imbalance() < 0.2
    }

    pub fn is_numbered(&self) -> bool {
        matches!(self.labels, Labels::Numbers(..))
    }

    /// Whether they are written as Santa's files write them: numbered from 0, or `A` to `F` between semicolons.
    pub fn are_santas(&self, text: &str) -> bool {
        match &self.labels {
            Labels::Colours { colours, .. } => {
                text.contains(';') && colours.iter().all(|colour| b"ABCDEFabcdef".contains(colour))
            }
            Labels::Numbers(_, from_zero) => *from_zero,
        }
    }

    /// The cube that has this many stickers.
    pub fn size(&self) -> Result<Size, ReadError> {
        let (found, nearest) = (self.count(), Size::nearest(self.count()));
        if found == nearest.stickers() {
            return Ok(nearest);
        }
        let odd = self.tally().iter().filter(|&&(.., count)| count != nearest.area());
        let odd: Vec<_> = odd.map(|(name, _, count)| format!("{count} of {name}")).collect();
        let which = if (1..=2).contains(&odd.len()) {
            format!(": it has {}", odd.join(" and "))
        } else {
            String::new()
        };
        Err(ReadError::new("sticker-count", format!("{}{which}", StickerCountError { found, nearest })))
    }

    /// Says which letters stand for symbols that have none of their own.
    pub fn note(&self) -> Option<String> {
        let renamed = self.tally().iter().filter(|(name, ..)| own_letter(name).is_none());
        let renamed: Vec<_> =
            renamed.map(|(name, letter, _)| format!("{name} as {}", char::from(*letter))).collect();
        (!renamed.is_empty()).then(|| format!("read {}", renamed.join(", ")))
    }

    pub fn state(&self, size: Size, order: Order) -> State {
        let places = order.places(size);
        let mut sources = Stickers::numbered(size);
        (0..).zip(&places).for_each(|(source, &place)| sources.labels_mut()[place] = source);
        match &self.labels {
            Labels::Colours { colours, .. } => {
                State::of_colours(sources.relabelled(|source| colours[source as usize]), order.faces())
            }
            Labels::Numbers(numbers, _) => {
                sources.relabelled(|source| places[numbers[source as usize] as usize] as u32).into()
            }
        }
    }
}

fn own_letter(name: &str) -> Option<u8> {
    match name.as_bytes() {
        &[letter] if letter.is_ascii_graphic() => Some(letter),
        _ => COLOURS
            .iter()
            .find(|(_, names)| names.iter().any(|known| known.eq_ignore_ascii_case(name)))
            .map(|colour| colour.0),
    }
}

/// A different ASCII symbol for each name. Those with none of their own get spare ones in sorted order, so
/// that two states in the same symbols agree.
fn letters_for(names: &[&str], any_case: bool) -> Vec<u8> {
    let mut letters = vec![0; names.len()];
    let mut sorted: Vec<_> = (0..names.len()).collect();
    sorted.sort_by_key(|&index| (names[index].len() > 1, names[index]));
    for index in sorted {
        let own = own_letter(names[index]).map(|letter| {
            if any_case && names[index].len() == 1 { letter.to_ascii_uppercase() } else { letter }
        });
        let free =
            own.into_iter().chain(b'G'..=b'Z').chain(b'a'..=b'z').find(|letter| !letters.contains(letter));
        letters[index] = free.expect("there are more letters than names");
    }
    letters
}
