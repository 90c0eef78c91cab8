use std::ops::Range;

/// The characters shown on each side of a fault, and of the fault itself.
const CONTEXT: usize = 32;

/// Why some text is not a cube.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    /// A stable name for the kind of fault, such as `bad-move` or `ambiguous`.
    pub kind: &'static str,
    /// What is wrong, and what to do about it.
    pub message: String,
    /// The bytes of the text that are at fault, if it is some and not all.
    pub span: Option<Range<usize>>,
}

impl ReadError {
    pub(crate) fn new(kind: &'static str, message: impl Into<String>) -> ReadError {
        ReadError { kind, message: message.into(), span: None }
    }

    pub(crate) fn at(self, span: Range<usize>) -> ReadError {
        ReadError { span: Some(span), ..self }
    }

    pub(crate) fn too_long() -> ReadError {
        ReadError::new(
            "limit",
            format!("a cube's text may be at most {} MiB long", crate::LONGEST_TEXT >> 20),
        )
    }

    /// Two lines: the part of `text` around the fault, and carets under the fault.
    pub fn pointer(&self, text: &str) -> Option<String> {
        let span = self.span.clone()?;
        let before = text.get(..span.start)?.chars().rev().take(CONTEXT).take_while(|&c| c != '\n');
        let before = shown(&before.collect::<Vec<_>>().iter().rev().collect::<String>());
        let (fault, after) = (shown(text.get(span.clone())?), text[span.end..].lines().next().unwrap_or(""));
        let (indent, width) = (before.chars().count(), fault.chars().count().max(1));
        Some(format!("{before}{fault}{}\n{:indent$}{:^<width$}", shown(after), "", ""))
    }
}

/// The start of some user's text, with nothing in it that a terminal would obey.
pub(crate) fn shown(text: &str) -> String {
    let harmless = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let cut = text.chars().nth(CONTEXT).map(|_| '…');
    text.chars().take(CONTEXT).map(harmless).chain(cut).collect()
}
