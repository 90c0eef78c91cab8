//! Blanks out what surrounds a cube's text: comments, quotes and a line's number. Every other byte keeps its
//! place, so that errors point into the text as it was written.

use std::borrow::Cow;
use std::ops::Range;

use winnow::Parser;
use winnow::ascii::{Caseless, digit0, digit1, space0};
use winnow::combinator::{alt, eof, opt, peek};
use winnow::error::EmptyError;
use winnow::token::one_of;

/// A space, or a character that shows nothing.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{ad}')
}

/// An apostrophe, or what keyboards and word processors put for one.
pub fn is_prime(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '′' | '`' | '´' | 'ʼ' | 'ʹ' | '‛' | '＇')
}

/// Where a slice of `text` starts in it.
pub fn offset(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr() - text.as_ptr().addr()
}

type Spans = Vec<Range<usize>>;

pub fn tidy(text: &str) -> Cow<'_, str> {
    blank_out(text, &[labels, comments, quotes])
}

pub fn without_comments(text: &str) -> Cow<'_, str> {
    blank_out(text, &[comments])
}

fn blank_out<'a>(text: &'a str, passes: &[fn(&str) -> Spans]) -> Cow<'a, str> {
    let mut text = Cow::Borrowed(text);
    for pass in passes {
        let spans = pass(&text);
        if !spans.is_empty() {
            let mut bytes = text.into_owned().into_bytes();
            spans.into_iter().for_each(|span| bytes[span].fill(b' '));
            text = Cow::Owned(String::from_utf8(bytes).expect("whole characters were blanked"));
        }
    }
    text
}

fn comments(text: &str) -> Spans {
    let (mut spans, mut from) = (Vec::new(), 0);
    while let Some(offset) = text.as_bytes()[from..].iter().position(|&byte| byte == b'/' || byte == b'#') {
        let (start, rest) = (from + offset, &text[from + offset..]);
        let length = match rest.as_bytes() {
            [b'#', ..] | [_, b'/', ..] => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            [_, b'*', ..] => match rest[2..].find("*/") {
                Some(end) => end + 4,
                None => break,
            },
            _ => 0,
        };
        spans.extend((length > 0).then_some(start..start + length));
        from = start + length.max(1);
    }
    spans
}

/// The `[26]` that R prints at the start of a line, and what follows it.
pub fn printed_index(line: &str) -> Option<(usize, &str)> {
    let (index, rest) = line.trim_start_matches(is_blank).strip_prefix('[')?.split_once("] ")?;
    Some((index.parse().ok()?, rest))
}

/// What stands before each line's cube, and what a program wraps around the whole.
fn labels(text: &str) -> Spans {
    let place = |rest: &str| offset(text, rest);
    let whole = text.trim_matches(is_blank);
    let wrappers = [("{\"scramble\":", "}"), ("{\"facelets\":", "}"), ("c(", ")")];
    if let Some(inner) = wrappers.iter().find_map(|(start, end)| whole.strip_prefix(start)?.strip_suffix(end))
    {
        return vec![0..place(inner), place(inner) + inner.len()..text.len()];
    }
    let labelled = |line| {
        Some(place(line)..place(printed_index(line).map(|(_, rest)| rest).or_else(|| after_label(line))?))
    };
    text.lines().filter_map(labelled).collect()
}

/// `1.`, `2)`, `E1.`, `#3`, `Scramble 3:`, or a number in a column of its own before letters.
fn after_label(line: &str) -> Option<&str> {
    let mut rest = line.trim_start_matches(is_blank);
    if matches!(rest.as_bytes(), [b'U' | b'R' | b'F' | b'D' | b'L' | b'B', b' ' | b'2' | b'\'', ..]) {
        return None;
    }
    let letters_follow = || peek((space0, one_of(|c: char| c.is_alphabetic() || "\"([-".contains(c))));
    let blank = || alt((one_of(is_blank).void(), eof.void()));
    let stop = || one_of(['.', ')', ':']);
    let numbered = (digit1::<_, EmptyError>, stop(), alt((blank(), letters_follow().void())));
    let extra = ('E', digit1, stop(), blank());
    let a_move = (
        one_of(['U', 'R', 'F', 'D', 'L', 'B']),
        opt('w'),
        alt((blank(), one_of(|c| c == '2' || is_prime(c)).void())),
    );
    let hashed = ('#', digit1, opt(stop()), space0, peek(a_move));
    let in_column = (digit1, one_of([',', ';', '\t', ' ']), letters_follow());
    let name = alt((Caseless("scramble"), Caseless("state"), Caseless("facelets"), Caseless("cube")));
    let titled = (
        name,
        space0,
        opt('#'),
        digit0,
        alt((one_of([':', '=', '.']).void(), " - ".void(), "- ".void(), space0.void())),
    );
    alt((numbered.void(), extra.void(), hashed.void(), in_column.void(), titled.void()))
        .parse_next(&mut rest)
        .ok()?;
    // Stickers may be digits and letters, with a separator after each.
    let words = |text: &'_ str| {
        text.split([',', ';', '\t', ' '])
            .filter(|word| word.len() == 1)
            .map(|word| word.as_bytes()[0])
            .collect::<Vec<_>>()
    };
    (words(line).len() < 20 || !words(rest).iter().any(u8::is_ascii_digit)).then_some(rest)
}

/// The quotes around a spreadsheet's cell, or the quotes and brackets of a program's list of strings.
fn quotes(text: &str) -> Spans {
    let opening = |c| is_blank(c) || c == '[' || c == '(';
    let quoted = text.trim_start_matches(opening).starts_with(['"', '\'', '“']);
    let (mut spans, mut inside) = (Vec::new(), None);
    for (place, c) in text.char_indices().take_while(|_| quoted) {
        let ends_item = || text[place + 1..].chars().next().is_none_or(|next| ",;])\n\r".contains(next));
        match inside {
            // An apostrophe before a space may be a move's.
            Some('\'') if c == '\'' && (ends_item() || text[place + 1..].starts_with(" '")) => inside = None,
            Some('"' | '“') if c == '"' || c == '”' => inside = None,
            None if matches!(c, '"' | '\'' | '“') => inside = Some(c),
            None if "[]()".contains(c) => {}
            _ => continue,
        }
        spans.push(place..place + c.len_utf8());
    }
    if inside.is_some() { Vec::new() } else { spans }
}
