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

pub fn tidy(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    for pass in [comments, label, quotes] {
        let spans = pass(&text);
        if !spans.is_empty() {
            let mut bytes = text.into_owned().into_bytes();
            spans.into_iter().for_each(|span| bytes[span].fill(b' '));
            text = Cow::Owned(String::from_utf8(bytes).expect("whole characters were blanked"));
        }
    }
    text
}

fn comments(text: &str) -> Vec<Range<usize>> {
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

/// `1.`, `2)`, `Scramble 3:`, or a number in a column of its own before letters.
fn label(text: &str) -> Vec<Range<usize>> {
    let mut rest = text.trim_start_matches(is_blank);
    let letters_follow = || peek((space0, one_of(|c: char| c.is_alphabetic() || "\"([-".contains(c))));
    let numbered = (
        digit1::<_, EmptyError>,
        one_of(['.', ')', ':']),
        alt((one_of(is_blank).void(), eof.void(), letters_follow().void())),
    );
    let in_column = (digit1, one_of([',', ';', '\t', ' ']), letters_follow());
    let titled = (Caseless("scramble"), space0, digit0, opt(one_of([':', '=', '.'])));
    let found = alt((numbered.void(), in_column.void(), titled.void())).parse_next(&mut rest).is_ok();
    // Stickers may be digits and letters, with a separator after each.
    let stickers = || {
        text.split([',', ';', '\t', ' ']).filter(|word| word.len() == 1).count() >= 20
            && rest.split([',', ';', '\t', ' ']).any(|word| matches!(word.as_bytes(), [b'0'..=b'9']))
    };
    (found && !stickers()).then_some(0..text.len() - rest.len()).into_iter().collect()
}

/// The quotes around a spreadsheet's cell, or the quotes and brackets of a program's list of strings.
fn quotes(text: &str) -> Vec<Range<usize>> {
    let opening = |c| is_blank(c) || c == '[' || c == '(';
    let quoted = text.trim_start_matches(opening).starts_with(['"', '\'', '“']);
    let (mut spans, mut inside) = (Vec::new(), None);
    for (place, c) in text.char_indices().take_while(|_| quoted) {
        let ends_item = || text[place + 1..].chars().next().is_none_or(|next| ",;])".contains(next));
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
