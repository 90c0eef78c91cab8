//! What joins moves: groups, repeats, commutators and conjugates. They are expanded as they are read.

use std::ops::Range;

use cubewright_cube::{Metric, Move, Size};
use winnow::Parser;
use winnow::ascii::{Caseless, space0};
use winnow::combinator::{alt, delimited, opt, peek, preceded, separated, terminated};
use winnow::token::one_of;

use super::token::{Suffix, Token, is_face, suffix, token};
use super::{number, too_many_moves};
use crate::error::shown;
use crate::tidy::{is_blank, is_prime};
use crate::{DEEPEST_NESTING, MOST_MOVES, ReadError, Reading};

pub fn read(text: &str, size: Size, reading: &Reading) -> Result<Vec<Move>, ReadError> {
    let moves = Vec::with_capacity((text.len() / 2).min(64));
    let mut reader = Reader {
        text,
        rest: text,
        size,
        reading,
        moves,
        size_hint: None,
        one_line: !text.trim().contains('\n'),
    };
    reader.sequence(0, false)?;
    if !reader.rest.is_empty() {
        return Err(reader.fault("bad-move", reader.here(), "closes no bracket"));
    }
    match reader.size_hint.clone() {
        Some((span, allowed))
            if reading.doubt_size && reading.size.is_none() && reader.moves.len() > allowed =>
        {
            let why =
                "looks like a move of a bigger cube's scramble: pass its --size, or --size 3 for a 3x3x3";
            Err(reader.fault("ambiguous", span, why))
        }
        _ => Ok(reader.moves),
    }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    size: Size,
    reading: &'a Reading,
    moves: Vec<Move>,
    one_line: bool,
    /// The move that most suggests a bigger cube, and how long a 3x3x3 scramble with it could be.
    size_hint: Option<(Range<usize>, usize)>,
}

impl Reader<'_> {
    fn place(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// The next character.
    fn here(&self) -> Range<usize> {
        self.place()..self.place() + self.rest.chars().next().map_or(0, char::len_utf8)
    }

    #[cold]
    fn fault(&self, kind: &'static str, span: Range<usize>, why: &str) -> ReadError {
        ReadError::new(kind, format!("{} {why}", shown(&self.text[span.clone()]))).at(span)
    }

    /// Reads up to a closing bracket or the end, or in square brackets a comma or colon.
    fn sequence(&mut self, depth: usize, in_square: bool) -> Result<(), ReadError> {
        // How many items there have been, and whether a column's end and a plain gap have stood between any.
        let (mut items, mut columns, mut gaps) = (0, None, false);
        loop {
            let before = self.rest;
            self.rest =
                before.trim_start_matches(|c| is_blank(c) || c == '.' || c == ';' || c == ',' && !in_square);
            if depth == 0 && items > 0 && !self.rest.is_empty() {
                match before[..before.len() - self.rest.len()]
                    .bytes()
                    .position(|byte| matches!(byte, b',' | b';' | b'\t'))
                {
                    Some(offset) => columns = columns.or(Some(self.text.len() - before.len() + offset)),
                    None => gaps = true,
                }
                if let Some(place) = columns.filter(|_| gaps && self.one_line) {
                    let message = "this looks like several columns of moves: keep one, or put only spaces between moves";
                    return Err(ReadError::new("ambiguous", message).at(place..place + 1));
                }
            }
            items += 1;
            let start = self.place();
            match self.rest.as_bytes().first() {
                None | Some(b')' | b']') => return Ok(()),
                Some(b',' | b':') if in_square => return Ok(()),
                Some(b'(') if depth == 0 && self.skip_move_count()? => {}
                Some(b'(' | b'[') => self.group(start, 1, depth + 1)?,
                Some(b'0'..=b'9')
                    if let Ok(Some(times)) =
                        opt(terminated(number, peek(one_of(['(', '['])))).parse_next(&mut self.rest) =>
                {
                    self.group(start, times, depth + 1)?;
                }
                Some(_) => self.turn()?,
            }
        }
    }

    #[inline]
    fn turn(&mut self) -> Result<(), ReadError> {
        let start = self.place();
        let Some(token) = token(&mut self.rest).ok().filter(|_| !self.rest.starts_with(is_prime)) else {
            let length =
                self.text[start..].char_indices().skip(1).find(|&(_, c)| is_blank(c) || "()[],:".contains(c));
            let end = length.map_or(self.text.len(), |(length, _)| start + length);
            return Err(self.fault("bad-move", start..end, "is not a move"));
        };
        self.refuse_shared_digits(start)?;
        let allowed = if token.has_layer_number() { 0 } else { self.moves.len() + 2 };
        if (token.has_w() || allowed == 0) && self.size_hint.as_ref().is_none_or(|hint| allowed < hint.1) {
            self.size_hint = Some((start..self.place(), allowed));
        }
        self.push(token, start)
    }

    #[inline]
    fn push(&mut self, token: Token, start: usize) -> Result<(), ReadError> {
        let span = start..self.place();
        let turn = token.fit(&self.text[span.clone()], self.size, self.reading.notation);
        self.moves.extend(turn.map_err(|fault| fault.at(span.clone()))?);
        if self.moves.len() > MOST_MOVES { Err(too_many_moves().at(span)) } else { Ok(()) }
    }

    /// On a big cube, the digit of `R2U` could belong to either move.
    #[inline]
    fn refuse_shared_digits(&self, start: usize) -> Result<(), ReadError> {
        let written = &self.text[start..self.place()];
        if self.size <= Size::THREE
            || !self.rest.starts_with(|c| is_face(c) || matches!(c, 'x' | 'y' | 'z'))
            || !written.ends_with(|c: char| c.is_ascii_digit())
        {
            return Ok(());
        }
        let (before, digit) = written.split_at(written.len() - 1);
        let (before, next) = (shown(before), &self.rest[..1]);
        let why = format!(
            "could be {before}{digit} {next} or {before} {digit}{next}: put a space between the moves"
        );
        Err(self.fault("ambiguous", start..self.here().end, &why))
    }

    fn refuse_deep_nesting(&self, depth: usize) -> Result<(), ReadError> {
        if depth <= DEEPEST_NESTING {
            return Ok(());
        }
        Err(ReadError::new("limit", format!("brackets may nest only {DEEPEST_NESTING} deep")).at(self.here()))
    }

    /// Skips a count that solvers print after their moves, such as `(20f*)` or `(24q, 22f)`.
    fn skip_move_count(&mut self) -> Result<bool, ReadError> {
        let unit =
            alt((Caseless("htm"), Caseless("qtm"), Caseless("stm"), Caseless("moves"), "f", "q", "s", "h"));
        let count = (number, space0, opt(unit), opt('*'));
        let mut rest = self.rest;
        let counts: Result<Vec<_>, _> =
            delimited('(', separated(1..4, count, (',', space0)), ')').parse_next(&mut rest);
        // `(3f)` is also a wide turn in brackets, so it must be the true count of a 3x3x3's moves.
        let is_move = |counts: &[_]| {
            matches!(counts, &[(layers, "", Some("f"), None)]
                if layers <= self.size.layers() && (self.size > Size::THREE || layers != self.moves.len()))
        };
        let Some(counts) = counts.ok().filter(|counts| !is_move(counts) && rest.chars().all(is_blank)) else {
            return Ok(false);
        };
        let lengths = Metric::ALL.map(|metric| metric.length(self.size, &self.moves));
        if !counts.iter().any(|count| lengths.contains(&count.0)) {
            let why =
                format!("is not the count of the {} moves before it: are some missing?", self.moves.len());
            return Err(self.fault("bad-move", self.place()..self.text.len() - rest.len(), &why));
        }
        self.rest = rest;
        Ok(true)
    }

    /// Reads from an opening bracket to the end of what follows the closing one.
    fn group(&mut self, start: usize, times: usize, depth: usize) -> Result<(), ReadError> {
        let (opening, square, first) = (self.here(), self.rest.starts_with('['), self.moves.len());
        self.refuse_deep_nesting(depth)?;
        self.rest = &self.rest[1..];
        if square
            && let Ok(Some(rotation)) =
                opt(terminated(token.verify_map(Token::as_bracketed_rotation), peek(']')))
                    .parse_next(&mut self.rest)
        {
            self.push(rotation, opening.end)?;
        }
        self.sequence(depth, square)?;
        if self.rest.starts_with([',', ':']) {
            self.second_half(first, depth)?;
        }
        let unclosed = || self.fault("bad-move", opening, "is not closed");
        self.rest = self.rest.strip_prefix(if square { ']' } else { ')' }).ok_or_else(unclosed)?;

        let suffix = self.repeat(start)?;
        self.refuse_shared_digits(start)?;
        let (times, length) = (times.saturating_mul(suffix.times), self.moves.len() - first);
        let end = first.saturating_add(length.saturating_mul(times));
        match times {
            0 => return Err(self.fault("bad-move", start..self.place(), "is repeated no times")),
            _ if end > MOST_MOVES => return Err(too_many_moves().at(start..self.place())),
            _ if suffix.backwards => invert(&mut self.moves[first..]),
            _ => {}
        }
        while self.moves.len() < end {
            self.moves.extend_from_within(first..self.moves.len().min(first + end - self.moves.len()));
        }
        Ok(())
    }

    /// Reads the rest of `[A, B]`, which is `A B A' B'`, or of `[A: B]`, which is `A B A'`.
    fn second_half(&mut self, first: usize, depth: usize) -> Result<(), ReadError> {
        let (sign, middle) = (self.here(), self.moves.len());
        self.refuse_deep_nesting(depth)?;
        let commutator = self.rest.starts_with(',');
        self.rest = &self.rest[1..];
        self.sequence(depth, true)?;
        match self.rest.starts_with([',', ':']) {
            true if commutator => {
                return Err(self.fault(
                    "bad-move",
                    self.here(),
                    "is one too many: a commutator has two parts",
                ));
            }
            // Blindfold solvers write `[A: B, C]` for `[A: [B, C]]`.
            true => self.second_half(middle, depth + 1)?,
            false => {}
        }
        let second = if commutator { middle..self.moves.len() } else { 0..0 };
        if self.moves.len() + (middle - first) + second.len() > MOST_MOVES {
            return Err(too_many_moves().at(sign));
        }
        for part in [first..middle, second] {
            let end = self.moves.len();
            self.moves.extend_from_within(part);
            invert(&mut self.moves[end..]);
        }
        Ok(())
    }

    /// What follows a closing bracket: a move's suffix, or `*6`, `×6` or `x6`.
    fn repeat(&mut self, start: usize) -> Result<Suffix, ReadError> {
        let (before, closed) = (self.rest, self.place());
        let signed = (space0, one_of(['*', '×', '^', 'x', 'X']), preceded((space0, peek(number)), suffix));
        let Ok(Some((gap, sign, repeat))) = opt(signed).parse_next(&mut self.rest) else {
            return Ok(suffix(&mut self.rest).expect("a suffix may be empty"));
        };
        let written = &self.text[closed + gap.len()..self.place()];
        let may_rotate = sign.eq_ignore_ascii_case(&'x')
            && (repeat.times <= 2 || repeat.backwards || written.contains(' '));
        if may_rotate && gap.is_empty() && repeat.times == 2 && !repeat.backwards {
            let group = shown(&self.text[start..closed]);
            let why =
                format!("could be a repeat or a rotation: write {group}2 to repeat, or {group} x2 to rotate");
            return Err(self.fault("ambiguous", closed..self.place(), &why));
        }
        if may_rotate && (!gap.is_empty() || repeat.times != 1 || repeat.backwards) {
            self.rest = before;
            return Ok(Suffix { times: 1, backwards: false });
        }
        Ok(repeat)
    }
}

fn invert(moves: &mut [Move]) {
    moves.reverse();
    moves.iter_mut().for_each(|turn| *turn = turn.inverse());
}
