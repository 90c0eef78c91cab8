//! States that take several lines: a net, a face or a row to a line, named faces, or JSON.
//!
//! Such lines are often good as scrambles, so they must be found before each is read by itself.

use super::Record;
use crate::input::{FEWEST_STICKERS, Shape};
use crate::state::{Cut, label_count, net_widths};
use crate::tidy::is_blank;
use crate::{Input, Reading};
use cubewright_cube::{Cube, Size};

/// JSON that is still open after this many lines is refused line by line.
const LONGEST_JSON: usize = 200;

/// Whether more lines will come without the other end waiting for an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum More {
    Surely,
    Perhaps,
    No,
}

/// Whether a block starts at the first of some lines.
enum Block {
    Lines(usize),
    /// It may, if more lines come. True if the first line is unlike any whole cube.
    Unfinished(bool),
    None,
}

/// Takes out of `lines` the cubes that are complete.
pub fn take_cubes(lines: &mut Vec<Record>, more: More) -> Vec<Record> {
    let texts: Vec<&str> = lines.iter().map(|record| record.text.as_deref().unwrap_or("'")).collect();
    let (mut lengths, mut taken) = (Vec::with_capacity(lines.len()), 0);
    while taken < texts.len() {
        lengths.push(match block(&texts[taken..]) {
            Block::Lines(length) => length,
            Block::Unfinished(surely) if more == More::Surely || surely && more == More::Perhaps => break,
            _ => 1,
        });
        taken += lengths[lengths.len() - 1];
    }
    let mut lines = lines.drain(..taken);
    let join = |block: Record, next: Record| Record {
        text: block.text.and_then(|text| Ok(text + "\n" + &next.text?)),
        ..block
    };
    lengths.into_iter().filter_map(|length| lines.by_ref().take(length).reduce(join)).collect()
}

fn block(lines: &[&str]) -> Block {
    let first = lines[0];
    if first.trim_start_matches(is_blank).starts_with('{') {
        return json(lines);
    }
    if label_count(first) == 1 {
        return named_faces(lines);
    }
    let indent = first.chars().take_while(|&c| is_blank(c)).count();
    // Nearly every line is a scramble or a facelet string, and this is all that it costs.
    if first.contains('\'') || indent < 2 && first.len() == Size::THREE.stickers() && !first.contains(' ') {
        return Block::None;
    }
    let mut unfinished = Block::None;
    for cut in [Cut::Characters, Cut::Words] {
        let width = cut.apply(first).take(Size::MAX.area() + 2).count();
        let root = (width + 1).isqrt();
        let nets = (width.saturating_sub(1)..=width + 1)
            .filter(|&n| n < FEWEST_STICKERS || indent >= n)
            .map(|n| (n, net_widths(n).collect()));
        let faces = [(root, vec![root * root; 6])];
        let rows = (width < FEWEST_STICKERS).then(|| (width, vec![width; 6 * width]));
        for (n, widths) in nets.chain(faces).chain(rows).filter(|(n, _)| Size::new(*n).is_ok()) {
            match grid(lines, cut, &widths) {
                Block::Lines(length) if is_state(&lines[..length], n) => return Block::Lines(length),
                Block::Unfinished(_) => unfinished = Block::Unfinished(indent >= width.max(2)),
                _ => {}
            }
        }
    }
    unfinished
}

/// Lines without suffixes that have these numbers of symbols, but for one too many or too few.
fn grid(lines: &[&str], cut: Cut, widths: &[usize]) -> Block {
    let mut slips = 0;
    for (line, &width) in lines.iter().zip(widths) {
        slips += cut.apply(line).take(width + 2).count().abs_diff(width);
        if slips > 1 || Shape::of(line).is_none_or(|shape| shape.suffixes > 0) {
            return Block::None;
        }
    }
    if lines.len() < widths.len() { Block::Unfinished(false) } else { Block::Lines(widths.len()) }
}

/// A few short scrambles can look like a 2x2x2 by chance, so that must be solvable or be drawn as a net.
fn is_state(lines: &[&str], layers: usize) -> bool {
    let sure = layers > 2 || lines[2].len() > 2 * lines[0].trim().len();
    match crate::read(&lines.join("\n"), &Reading::default()).map(|read| read.input) {
        Ok(Input::State(state)) => sure || Cube::try_from(state.stickers).is_ok(),
        Ok(Input::Moves(_)) => false,
        Err(fault) => sure && fault.span.is_none(),
    }
}

/// Six faces, each on as many lines as the first.
fn named_faces(lines: &[&str]) -> Block {
    let within_reach = &lines[1..lines.len().min(Size::MAX.layers() + 2)];
    let Some(step) = within_reach.iter().position(|line| label_count(line) > 0).map(|gap| gap + 1) else {
        return if within_reach.len() + 1 == lines.len() { Block::Unfinished(true) } else { Block::None };
    };
    match lines.iter().step_by(step).take(6).position(|line| label_count(line) != 1) {
        Some(faces) => Block::Lines(faces * step),
        None if lines.len() < 6 * step => Block::Unfinished(true),
        None => Block::Lines(6 * step),
    }
}

fn json(lines: &[&str]) -> Block {
    let mut open = 0;
    for (index, line) in lines.iter().take(LONGEST_JSON).enumerate() {
        open += line.matches('{').count() as isize - line.matches('}').count() as isize;
        if open <= 0 {
            return Block::Lines(index + 1);
        }
    }
    if lines.len() < LONGEST_JSON {
        Block::Unfinished(lines[0].trim_matches(is_blank) == "{")
    } else {
        Block::None
    }
}
