//! Files and streams of cubes, a line each, as people save them.

mod blocks;
mod lines;

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use blocks::Block;
use lines::Lines;

use crate::ReadError;

/// The most that is read at once, and so about the most that is held.
const CHUNK_BYTES: usize = 256 << 10;
/// How long the rest of a state on several lines is waited for. The sender may be waiting for an answer.
const PATIENCE: Duration = Duration::from_millis(400);

/// One cube's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line that it starts on, from 1.
    pub line: usize,
    /// The text, or why it cannot be a cube's.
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
    source: Source<R>,
    lines: Lines,
    joining: bool,
    /// Whether the waiting lines are likely the start of a state.
    expectant: bool,
}

type Reader<R> = (R, Vec<u8>);

enum Source<R> {
    Here(Reader<R>),
    /// Another thread is reading, so that the wait for it can end.
    Away(Receiver<(Reader<R>, io::Result<usize>)>),
    Ended,
}

/// Whether more lines will come without the other end waiting for an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum More {
    Surely,
    Perhaps,
    No,
}

impl<R: Read + Send + 'static> Batch<R> {
    /// Reads from `source`, which need not be buffered.
    pub fn new(source: R) -> Self {
        Batch {
            source: Source::Here((source, vec![0; CHUNK_BYTES])),
            lines: Lines::default(),
            joining: true,
            expectant: false,
        }
    }

    /// For a stream that is known to be of moves: no two lines are ever joined.
    pub fn of_moves(source: R) -> Self {
        Batch { joining: false, ..Batch::new(source) }
    }

    /// The line that was skipped as a title, once it has been passed.
    pub fn title(&self) -> Option<usize> {
        self.lines.title
    }

    fn read(&mut self) -> io::Result<More> {
        let read = |(mut source, mut buffer): Reader<R>| {
            let length = source.read(&mut buffer);
            ((source, buffer), length)
        };
        let (reader, length) = match std::mem::replace(&mut self.source, Source::Ended) {
            Source::Here(reader) if self.expectant => {
                let (sender, receiver) = channel();
                std::thread::Builder::new().spawn(move || sender.send(read(reader)))?;
                let Ok(done) = receiver.recv_timeout(PATIENCE) else {
                    self.source = Source::Away(receiver);
                    return Ok(More::No);
                };
                done
            }
            Source::Here(reader) => read(reader),
            Source::Away(receiver) => receiver.recv().map_err(io::Error::other)?,
            Source::Ended => return Ok(More::No),
        };
        let more = match length {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => More::Surely,
            Err(error) => return Err(error),
            Ok(0) => {
                self.lines.feed(b"\n");
                return Ok(More::No);
            }
            Ok(length) => {
                self.lines.feed(&reader.1[..length]);
                if length == CHUNK_BYTES || self.lines.is_in_mid_line() {
                    More::Surely
                } else {
                    More::Perhaps
                }
            }
        };
        self.source = Source::Here(reader);
        Ok(more)
    }

    /// Takes the cubes that are complete.
    fn take_cubes(&mut self, more: More) -> Vec<Record> {
        let waiting = &mut self.lines.waiting;
        if !self.joining {
            return std::mem::take(waiting);
        }
        // A line that is not text belongs to no state.
        let texts: Vec<&str> = waiting.iter().map(|record| record.text.as_deref().unwrap_or("R'")).collect();
        let (mut lengths, mut taken) = (Vec::with_capacity(texts.len()), 0);
        while taken < texts.len() {
            let length = match blocks::block(&texts[taken..]) {
                Block::Open { likely, .. } if more == More::Surely || likely && more == More::Perhaps => {
                    break;
                }
                Block::Open { lines, .. } | Block::Lines(lines) => lines,
            };
            lengths.push(length);
            taken += length;
        }
        self.expectant = taken < texts.len() && more == More::Perhaps;
        let mut lines = waiting.drain(..taken);
        let join = |block: Record, next: Record| Record {
            text: block.text.and_then(|text| Ok(text + "\n" + &next.text?)),
            ..block
        };
        let records = lengths.into_iter().filter_map(|length| lines.by_ref().take(length).reduce(join));
        records
            .filter(|record| !record.text.as_deref().is_ok_and(lines::is_empty))
            .map(refuse_lone_face)
            .collect()
    }
}

fn refuse_lone_face(record: Record) -> Record {
    if !record.text.as_deref().is_ok_and(blocks::is_lone_face) {
        return record;
    }
    let message = "this could be one face of a cube: send all six together, or put spaces between the moves";
    Record { text: Err(ReadError::new("ambiguous", message)), ..record }
}

/// Each item is all the cubes that could be had without waiting, and at least one.
impl<R: Read + Send + 'static> Iterator for Batch<R> {
    type Item = io::Result<Vec<Record>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !matches!(self.source, Source::Ended) {
            let records = self.read().map(|more| self.take_cubes(more));
            if !records.as_ref().is_ok_and(Vec::is_empty) {
                return Some(records);
            }
        }
        None
    }
}
