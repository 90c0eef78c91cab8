//! Bytes into the lines that hold something.

use super::Record;
use crate::state::Symbols;
use crate::tidy::{is_blank, tidy, without_comments};
use crate::{LONGEST_TEXT, ReadError, Reading};

/// A first line with one of these in it, and no cube, is a title.
const TITLE_WORDS: [&str; 6] = ["scrambl", "facelet", "state", "cubes", "timer", "generated"];

#[derive(Default)]
pub struct Lines {
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    /// Whether that line has been refused as too long.
    refused: bool,
    after_return: bool,
    count: usize,
    any_content: bool,
    pub title: Option<usize>,
    /// Lines that have not been taken yet.
    pub waiting: Vec<Record>,
}

impl Lines {
    pub fn is_in_mid_line(&self) -> bool {
        !self.partial.is_empty()
    }

    /// A line ends with LF, CR or both.
    pub fn feed(&mut self, bytes: &[u8]) {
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
            self.title = Some(self.count);
            return;
        }
        let text = text.ok_or_else(|| ReadError::new("not-text", "this line is not UTF-8 text"));
        self.waiting.push(Record { line: self.count, text });
    }
}

/// Blank, a comment, a spreadsheet's empty row, or a rule.
pub fn is_empty(text: &str) -> bool {
    let is_filler = |c| is_blank(c) || matches!(c, ',' | ';' | '"' | '-' | '=' | '+' | '|' | '─'..='╿');
    let rest = text.trim_start_matches(is_filler);
    rest.is_empty()
        || rest.starts_with(['#', '/'])
            && tidy(rest).chars().all(is_filler)
            && Symbols::of_bare_cube(text.trim()).is_none()
}

fn is_title(line: &str) -> bool {
    if line.len() > 200 {
        return false;
    }
    let line = without_comments(line);
    let lower = line.to_lowercase();
    let titled =
        TITLE_WORDS.iter().any(|word| lower.contains(word)) || lower.trim_matches(is_blank) == "cube";
    let is_of_a_cube = |word: &str| {
        let is_move = word
            .strip_prefix(['U', 'R', 'F', 'D', 'L', 'B'])
            .is_some_and(|suffix| matches!(suffix, "" | "2" | "w"));
        is_move || word.len() >= crate::input::FEWEST_STICKERS
    };
    titled
        && !line.split(|c: char| !c.is_alphanumeric()).any(is_of_a_cube)
        && !crate::read(&line, &Reading::default())
            .is_ok_and(|read| matches!(read.input, crate::Input::State(_)))
}
