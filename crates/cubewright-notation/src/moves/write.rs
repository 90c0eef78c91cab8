use std::fmt::Write;

use cubewright_cube::{Amount, Face, Move, Size};

use super::token::{ROTATIONS, SLICES};
use super::{Alg, Style, santa};

pub fn write(&Alg { size, ref moves, style }: &Alg) -> String {
    let separator = if style == Style::Santa { '.' } else { ' ' };
    let mut text = String::with_capacity(3 * moves.len());
    let mut put = |name: fn(&mut String, Size, Move), turn| {
        name(&mut text, size, turn);
        text.push(separator);
    };
    for &turn in moves {
        match style {
            Style::Sign => put(sign, turn),
            Style::CayleyR => quarter_slices(turn).for_each(|slice| put(cayleyr, slice)),
            Style::Santa => quarter_slices(turn).for_each(|slice| put(santa, slice)),
        }
    }
    text.pop();
    text
}

fn quarter_slices(turn: Move) -> impl Iterator<Item = Move> {
    let (amount, times) = if turn.amount == Amount::Half { (Amount::Clockwise, 2) } else { (turn.amount, 1) };
    let slice = move |layer| std::iter::repeat_n(Move { first: layer, last: layer, amount, ..turn }, times);
    (turn.first..=turn.last).flat_map(slice)
}

fn seen_from(face: Face, size: Size, turn: Move) -> Move {
    if turn.face == face { turn } else { turn.from_opposite_face(size) }
}

fn lettered(text: &mut String, letter: char, amount: Amount) {
    text.push(letter);
    text.push_str(["", "2", "'"][amount.quarters() - 1]);
}

fn sign(text: &mut String, size: Size, turn: Move) {
    let axis = turn.face.axis() as usize;
    let (above, below) = (usize::from(turn.first), size.layers() - 1 - usize::from(turn.last));
    if above == below && (above == 0 || size == Size::THREE) {
        let (letter, face) = if above == 0 { ROTATIONS[axis] } else { SLICES[axis] };
        return lettered(text, letter, seen_from(face, size, turn).amount);
    }
    let nearer = above < below || above == below && turn.face.is_positive();
    let turn = if nearer { turn } else { turn.from_opposite_face(size) };
    let _ = match (usize::from(turn.first) + 1, usize::from(turn.last) + 1) {
        (1, 1 | 2) => Ok(()),
        (first, last) if first == 1 || first == last => write!(text, "{last}"),
        (first, last) => write!(text, "{first}-{last}"),
    };
    if turn.width() > 1 {
        text.push(turn.face.letter().into());
    }
    lettered(text, if turn.width() > 1 { 'w' } else { turn.face.letter().into() }, turn.amount);
}

fn cayleyr(text: &mut String, size: Size, slice: Move) {
    let (letter, face) = ROTATIONS[slice.face.axis() as usize];
    let seen = seen_from(face, size, slice);
    let layer = size.layers() - 1 - usize::from(seen.first);
    if size == Size::THREE || layer == 0 || seen.first == 0 {
        return sign(text, size, slice);
    }
    let _ = write!(text, "{layer}");
    lettered(text, letter, seen.amount);
}

fn santa(text: &mut String, size: Size, slice: Move) {
    let seen = seen_from(santa::FACES[slice.face.axis() as usize], size, slice);
    let minus = if seen.amount == Amount::Anticlockwise { "-" } else { "" };
    let _ = write!(text, "{minus}{}{}", char::from(seen.face.letter().to_ascii_lowercase()), seen.first);
}
