//! States that take several lines: a net, a face or a row to a line, named faces, or a program's output.
//!
//! Such lines are often good as scrambles, so they must be found before each is read by itself. Lines that
//! look like stickers stay together even when they are no cube, and are refused as one. Lines that look like
//! scrambles are joined only when they make a cube.

use cubewright_cube::Size;

use crate::input::{FEWEST_STICKERS, Shape};
use crate::state::{Cut, label_count};
use crate::tidy::{is_blank, printed_index, tidy};
use crate::{Input, Reading};

/// A bracket or comment that is still open after this many lines is an error on its own line.
const LONGEST_OPEN: usize = 500;

/// What starts at the first of some lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Block {
    /// One cube of this many lines.
    Lines(usize),
    /// That, unless more lines come. If `likely`, they are worth a short wait.
    Open { lines: usize, likely: bool },
}

const ONE: Block = Block::Lines(1);

/// A line with no move suffix.
#[derive(Clone, Copy)]
struct Row {
    indent: usize,
    characters: usize,
    words: usize,
    repeats: bool,
}

impl Row {
    fn of(line: &str) -> Option<Row> {
        let indent = line.chars().take_while(|&c| is_blank(c)).count();
        let line = tidy(line);
        let shape = Shape::of(&line).filter(|shape| shape.suffixes == 0 && shape.symbols > 0)?;
        Some(Row {
            indent,
            characters: shape.symbols,
            words: Cut::Words.apply(&line).count(),
            repeats: shape.repeats,
        })
    }

    /// Scrambles have spaces between their moves. `Rw Uw` is still one, and `UF UR UB UL DF DR` is not.
    fn is_bunched(self) -> bool {
        self.characters > 2 * self.words || self.characters == 2 * self.words && self.words >= 6
    }
}

pub fn block(lines: &[&str]) -> Block {
    let first = lines[0].trim_start_matches(is_blank);
    // Nearly every line is a scramble or a facelet string, and this is all that it costs.
    let is_facelets =
        lines[0].len() == Size::THREE.stickers() && lines[0].bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_scramble = matches!(first.as_bytes(), [b'A'..=b'Z', b' ' | b'2' | b'\'', ..])
        && first.contains('\'')
        && !first.contains("/*");
    if is_facelets || is_scramble {
        return ONE;
    }
    bracketed(lines)
        .or_else(|| printed_by_r(lines))
        .or_else(|| named_faces(lines))
        .or_else(|| rows(lines))
        .unwrap_or(ONE)
}

/// Whether the line could be one face of a 3x3x3 or 4x4x4, and nothing says that it is a scramble.
pub fn is_lone_face(line: &str) -> bool {
    [9, 16].contains(&line.trim().len())
        && Row::of(line).is_some_and(|row| row.words == 1 && row.characters == line.trim().len())
        && crate::read(line, &Reading::default()).is_ok()
}

/// JSON, a list, or a `/* */` comment.
fn bracketed(lines: &[&str]) -> Option<Block> {
    let first = lines[0].trim_matches(is_blank);
    let is_list =
        first.starts_with(['{', '[']) && first.ends_with(['{', '[', ',']) || first.starts_with("c(");
    let (opening, closing): (&[&str], &[&str]) =
        if is_list { (&["{", "[", "("], &["}", "]", ")"]) } else { (&["/*"], &["*/"]) };
    let mut open = 0;
    for (index, line) in lines.iter().take(LONGEST_OPEN).enumerate() {
        let count =
            |signs: &[&str]| signs.iter().map(|sign| line.matches(sign).count() as isize).sum::<isize>();
        open += count(opening) - count(closing);
        if open <= 0 {
            return (index > 0).then_some(Block::Lines(index + 1));
        }
    }
    (lines.len() < LONGEST_OPEN).then_some(Block::Open { lines: 1, likely: true })
}

/// R wraps a vector, and starts each line with the index of its first item.
fn printed_by_r(lines: &[&str]) -> Option<Block> {
    printed_index(lines[0]).filter(|&(index, _)| index == 1)?;
    let length = 1 + lines[1..]
        .iter()
        .take_while(|line| printed_index(line).is_some_and(|(index, _)| index > 1))
        .count();
    Some(if length < lines.len() {
        Block::Lines(length)
    } else {
        Block::Open { lines: length, likely: false }
    })
}

/// Six named faces. The last has as many lines as the one before.
fn named_faces(lines: &[&str]) -> Option<Block> {
    (1..6).contains(&label_count(lines[0])).then_some(())?;
    let (mut named, mut since_name, mut before) = (0, 0, 0);
    for (index, line) in lines.iter().enumerate() {
        match label_count(line) {
            0 if Row::of(line).is_some() && since_name < Size::MAX.layers() => since_name += 1,
            count if count > 0 && named + count <= 6 => {
                (named, before, since_name) = (named + count, since_name, 0)
            }
            _ => return Some(Block::Lines(index)),
        }
        if named == 6 && since_name == before {
            return Some(Block::Lines(index + 1));
        }
    }
    Some(Block::Open { lines: lines.len(), likely: true })
}

fn rows(lines: &[&str]) -> Option<Block> {
    let first = Row::of(lines[0])?;
    let next: Vec<_> = lines
        .iter()
        .take(first.characters.min(Size::MAX.layers()) + 2)
        .map_while(|line| Row::of(line))
        .collect();
    let is_net = first.indent >= 2
        && next.iter().any(|row| row.characters >= 3 * first.characters && row.indent < first.indent);
    let is_named = first.characters == 1 && next.get(1).is_some_and(|row| row.is_bunched());
    if is_net
        || is_named
        || first.is_bunched()
            && (first.characters < FEWEST_STICKERS || first.words > 1 && !is_cube(&lines[..1]))
    {
        return stickers(lines, is_net);
    }
    let likely = first.indent >= 2 && next.len() == lines.len();
    let lengths = [first.characters, first.words].into_iter().flat_map(|width| {
        let layers = Some(width).filter(|&n| {
            Size::new(n).is_ok()
                && Size::nearest(n).stickers().abs_diff(n) > 2 * usize::from(n >= FEWEST_STICKERS)
        });
        let is_square = width >= 4 && width.isqrt().pow(2) == width;
        let is_wider = |n: &usize| next.get(*n).is_none_or(|row| row.characters > 3 * first.characters);
        [layers.filter(is_wider).map(|n| 3 * n), is_square.then_some(6), layers.map(|n| 6 * n)]
    });
    let mut open = false;
    for length in lengths.flatten() {
        let is_regular = |row: &Row| [1, 4].iter().any(|faces| row.words.abs_diff(faces * first.words) <= 1);
        let rows: Vec<_> =
            lines.iter().take(length).map_while(|line| Row::of(line).filter(is_regular)).collect();
        // No move of a scramble follows itself, and in a big block of stickers some colour does.
        if rows.len() == length
            && (length <= 18 || rows.iter().any(|row| row.repeats))
            && is_cube(&lines[..length])
        {
            return Some(Block::Lines(length));
        }
        open |= rows.len() == lines.len();
    }
    (open || likely).then_some(Block::Open { lines: 1, likely })
}

/// The fewest lines that make a cube, or else all that look like stickers.
fn stickers(lines: &[&str], is_net: bool) -> Option<Block> {
    let first = Row::of(lines[0])?;
    let most = (6 * (first.characters + 1).pow(2)).clamp(200, Size::MAX.stickers()) + 6;
    let belongs = |row: &Row| is_net || row.is_bunched() || row.characters == 1;
    let (mut length, mut characters, mut words) = (0, 0, 0);
    for row in lines.iter().map_while(|line| Row::of(line).filter(belongs)) {
        if characters + row.characters > most
            || length > 0
                && row.words == 1
                && is_whole(row.characters)
                && !is_net
                && is_cube(&lines[length..=length])
        {
            break;
        }
        (length, characters, words) = (length + 1, characters + row.characters, words + row.words);
        // Six more may be the faces' names, and twenty words may be Reid's pieces.
        if (is_whole(characters) || is_whole(characters.saturating_sub(6)) || is_whole(words) || words == 20)
            && is_cube(&lines[..length])
        {
            return Some(Block::Lines(length));
        }
    }
    let together = if characters >= FEWEST_STICKERS { length.max(1) } else { 1 };
    Some(if length == lines.len() {
        Block::Open { lines: together, likely: true }
    } else {
        Block::Lines(together)
    })
}

fn is_whole(stickers: usize) -> bool {
    Size::with_stickers(stickers).is_some()
}

/// Whether the lines are a solvable cube, but for one slip.
fn is_cube(lines: &[&str]) -> bool {
    match crate::read(&lines.join("\n"), &Reading::default()).map(|read| read.input) {
        Ok(Input::State(state)) => state.is_plausible(),
        Ok(Input::Moves(_)) => false,
        Err(fault) => {
            let rows: Vec<_> = lines.iter().filter_map(|line| Row::of(line)).collect();
            let count: usize = rows.iter().map(|row| row.characters).sum();
            let slipped =
                fault.kind == "sticker-count" && Size::nearest(count).stickers().abs_diff(count) == 1;
            fault.kind == "ambiguous" && fault.span.is_none() || slipped && rows.iter().any(|row| row.repeats)
        }
    }
}
