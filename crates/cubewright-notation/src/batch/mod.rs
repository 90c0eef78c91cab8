//! Files and streams of cubes, a line each, as people save them.

mod blocks;

use std::io::{self, Read};

use crate::tidy::{is_blank, tidy};
use crate::{LONGEST_TEXT, ReadError, Reading};

/// The most that is read at once, and so about the most that is held.
const CHUNK_BYTES: usize = 256 << 10;
/// A first line that is no cube, and has one of these in it, is a title.
const TITLE_WORDS: [&str; 6] = ["scrambl", "facelet", "state", "cubes", "timer", "generated"];

/// One cube's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line that it starts on, from 1.
    pub line: usize,
    /// The text, or why the line is not text.
    pub text: Result<String, ReadError>,
}

/// Cuts a stream into cubes, without waiting for more of it than the next cube needs.
///
/// Blank lines, comment lines and a title are skipped. A net or another state on several lines is one record.
///
/// ```
/// let file = "\u{feff}Scrambles\r\n1. R U\r\n\r\n# harder\r\n2. F2 D";
/// let records = cubewright_notation::Batch::new(file.as_bytes()).collect::<Result<Vec<_>, _>>()?.concat();
/// assert_eq!(records.iter().map(|record| record.line).collect::<Vec<_>>(), [2, 5]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Batch<R> {
    source: R,
    buffer: Vec<u8>,
    lines: Lines,
    ended: bool,
}

#[derive(Default)]
struct Lines {
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    /// Whether that line has been refused as too long.
    refused: bool,
    after_return: bool,
    count: usize,
    any_content: bool,
    /// Lines that may yet turn out to be part of a net.
    waiting: Vec<Record>,
}

impl<R: Read> Batch<R> {
    /// Reads from `source`, which need not be buffered.
    pub fn new(source: R) -> Self {
        Batch { source, buffer: vec![0; CHUNK_BYTES], lines: Lines::default(), ended: false }
    }
}

/// Each item is all the cubes that could be had without waiting, and at least one.
impl<R: Read> Iterator for Batch<R> {
    type Item = io::Result<Vec<Record>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            let length = match self.source.read(&mut self.buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Some(Err(error)),
                Ok(length) => length,
            };
            self.ended = length == 0;
            self.lines.feed(if self.ended { b"\n" } else { &self.buffer[..length] });
            let more = match length {
                0 => blocks::More::No,
                _ if length == CHUNK_BYTES || !self.lines.partial.is_empty() => blocks::More::Surely,
                _ => blocks::More::Perhaps,
            };
            let records = blocks::take_cubes(&mut self.lines.waiting, more);
            if !records.is_empty() {
                return Some(Ok(records));
            }
        }
        None
    }
}

impl Lines {
    /// A line ends with LF, CR or both.
    fn feed(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
            if std::mem::replace(&mut self.after_return, piece.ends_with(b"\r")) && piece == b"\n" {
                continue;
            }
            let content = piece.strip_suffix(b"\n").or(piece.strip_suffix(b"\r"));
            if !self.refused {
                self.partial.extend_from_slice(content.unwrap_or(piece));
            }
            if self.partial.len() > LONGEST_TEXT {
                (self.partial, self.refused) = (Vec::new(), true);
                self.waiting.push(Record { line: self.count + 1, text: Err(ReadError::too_long()) });
            }
            if content.is_some() {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        (self.count, self.refused) = (self.count + 1, false);
        let text =
            String::from_utf8(std::mem::take(&mut self.partial)).ok().filter(|text| !text.contains('\0'));
        if text.as_deref().is_some_and(is_empty) {
            return;
        }
        if !std::mem::replace(&mut self.any_content, true) && text.as_deref().is_some_and(is_title) {
            return;
        }
        let text = text.ok_or_else(|| ReadError::new("not-text", "this line is not UTF-8 text"));
        self.waiting.push(Record { line: self.count, text });
    }
}

/// Blank, a comment, a spreadsheet's empty row, or a rule.
fn is_empty(line: &str) -> bool {
    let rest = line.trim_start_matches(|c| {
        is_blank(c) || matches!(c, ',' | ';' | '"' | '-' | '=' | '+' | '|' | '─'..='╿')
    });
    let comment = rest.starts_with('#')
        || rest.starts_with("//")
        || rest.starts_with("/*") && tidy(rest).trim().is_empty();
    rest.is_empty() || comment && crate::state::Symbols::of_bare_cube(line.trim()).is_none()
}

fn is_title(line: &str) -> bool {
    if line.len() > 200 {
        return false;
    }
    let lower = line.to_lowercase();
    let titled =
        TITLE_WORDS.iter().any(|word| lower.contains(word)) || lower.trim_matches(is_blank) == "cube";
    // "Scramble: R U Q" is a cube with a fault, and "Scrambles" is not.
    let labelled = line.split_once(':').is_some_and(|(label, _)| tidy(label).trim().is_empty());
    let says_nothing = tidy(line).chars().all(|c| is_blank(c) || c == 's' || c == 'S' || c == ':');
    titled && (says_nothing || !labelled && crate::read(line, &Reading::default()).is_err())
}
