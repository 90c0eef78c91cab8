//! Kaggle's Santa 2023 files: puzzles.csv, and submissions.

use std::collections::HashMap;
use std::path::Path;

use cubewright_cube::{Metric, Size, Stickers};
use cubewright_notation::{Alg, Notation, Reading, Style, santa_places};
use cubewright_solvers::big::Problem;

use crate::Error;

pub struct Puzzle {
    pub id: String,
    pub kind: String,
    /// Wreaths and globes have none.
    pub problem: Option<Problem>,
}

fn read_moves(problem: &Problem, moves: &str) -> Result<Alg, String> {
    let reading =
        Reading { size: Some(problem.start.size()), notation: Notation::Santa, ..Reading::default() };
    Alg::read(moves, &reading).map(|alg| alg.written(Style::Santa)).map_err(|error| error.to_string())
}

/// A row as Kaggle wants it, if it can be read at all.
pub fn tidied(problem: &Problem, moves: String) -> String {
    read_moves(problem, &moves).map_or(moves, |alg| alg.to_string())
}

/// How many moves a row has, or what is wrong with it.
pub fn length(problem: &Problem, moves: &str) -> Result<usize, String> {
    let alg = read_moves(problem, moves)?;
    match problem.wrong_after(&alg.moves) {
        wrong if wrong > problem.wildcards => {
            Err(format!("it leaves {wrong} stickers wrong, and {} may be", problem.wildcards))
        }
        _ if alg.to_string() != moves => {
            Err("Kaggle takes only moves such as r1.-f0; santa solve rewrites the row so".into())
        }
        _ => Ok(Metric::Ssqtm.length(alg.size, &alg.moves)),
    }
}

pub fn written(size: Size, moves: Vec<cubewright_cube::Move>) -> String {
    Alg { size, moves, style: Style::Santa }.to_string()
}

fn fault(path: &Path, cause: impl ToString) -> Error {
    Error::Io {
        what: format!("cannot use {}", path.display()),
        cause: std::io::Error::other(cause.to_string()),
    }
}

/// The named columns of each row below the header. The first is the id, which no two rows share. A file that is to be
/// `replaced` may have no others.
fn columns<const N: usize>(path: &Path, names: [&str; N], replaced: bool) -> Result<Vec<[String; N]>, Error> {
    let text = std::fs::read(path).map_err(|error| fault(path, error))?;
    let header = |record: &csv::ByteRecord| {
        let place = |name: &&str| record.iter().position(|cell| cell.eq_ignore_ascii_case(name.as_bytes()));
        names.iter().map(place).collect::<Option<Vec<_>>>()
    };
    // A state has semicolons of its own, so only the header can say what the separator is.
    let below_header = |separator: u8| {
        let mut format = csv::ReaderBuilder::new();
        format.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator);
        let mut records = format.from_reader(&text[..]).into_byte_records().map_while(Result::ok);
        Some((records.find_map(|record| header(&record))?, records))
    };
    let (places, records) = (*b",;\t|")
        .into_iter()
        .find_map(below_header)
        .ok_or_else(|| fault(path, format!("no line names the columns {}, in UTF-8", names.join(", "))))?;
    let (mut rows, mut seen) = (Vec::new(), HashMap::new());
    for record in records.filter(|record| record.iter().any(|cell| !cell.is_empty())) {
        let mut row: [_; N] = std::array::from_fn(|column| {
            String::from_utf8_lossy(record.get(places[column]).unwrap_or_default()).into_owned()
        });
        // A spreadsheet may make a decimal of a whole number.
        row[0] = row[0].strip_suffix(".0").unwrap_or(&row[0]).into();
        let line = record.position().map_or(0, csv::Position::line);
        if record.iter().any(|cell| cell.contains(&b'\n')) {
            return Err(fault(path, format!("a quote on line {line} is not closed there")));
        }
        if replaced
            && record.iter().enumerate().any(|(place, cell)| !cell.is_empty() && !places.contains(&place))
        {
            return Err(fault(
                path,
                format!(
                    "line {line} has other columns, which would be lost; give this file as --base, and write another"
                ),
            ));
        }
        if row[0].is_empty() {
            return Err(fault(path, format!("line {line} has no id")));
        }
        if let Some(earlier) = seen.insert(row[0].clone(), line) {
            return Err(fault(path, format!("lines {earlier} and {line} have the same id, {}", row[0])));
        }
        rows.push(row);
    }
    Ok(rows)
}

fn problem(kind: &str, states: [&str; 2], wildcards: &str) -> Result<Option<Problem>, String> {
    let Some(sides) = kind.to_lowercase().strip_prefix("cube_").map(String::from) else { return Ok(None) };
    let layers = sides.split('/').next().and_then(|side| side.parse().ok());
    let size = Size::new(layers.ok_or(format!("{kind} has no size"))?).map_err(|error| error.to_string())?;
    let mut names = HashMap::new();
    let mut stickers = |state: &str| {
        let mut name = |label: &str| {
            let next = names.len() as u32;
            *names.entry(label.trim().to_uppercase()).or_insert(next)
        };
        let labels: Vec<_> = state.split_terminator(';').map(&mut name).collect();
        if labels.len() != size.stickers() {
            return Err(format!(
                "a state has {} stickers, not the {} of a {size}; did a spreadsheet cut it short?",
                labels.len(),
                size.stickers()
            ));
        }
        let mut ordered = Stickers::numbered(size);
        santa_places(size)
            .into_iter()
            .zip(labels)
            .for_each(|(place, label)| ordered.labels_mut()[place] = label);
        Ok(ordered)
    };
    let wildcards = wildcards
        .trim_end_matches(".0")
        .parse()
        .map_err(|_| format!("num_wildcards is {wildcards:?}, and not a count"))?;
    Ok(Some(Problem {
        start: stickers(states[0])?,
        goal: stickers(states[1])?,
        wildcards,
        metric: Metric::Ssqtm,
    }))
}

pub fn read_puzzles(path: &Path) -> Result<Vec<Puzzle>, Error> {
    let puzzle = |[id, kind, start, goal, wildcards]: [String; 5]| {
        let problem = problem(&kind, [&start, &goal], &wildcards)
            .map_err(|cause| fault(path, format!("puzzle {id}: {cause}")))?;
        Ok(Puzzle { id, kind, problem })
    };
    columns(path, ["id", "puzzle_type", "initial_state", "solution_state", "num_wildcards"], false)?
        .into_iter()
        .map(puzzle)
        .collect()
}

/// Each row's id and moves.
pub fn read_submission(path: &Path, replaced: bool) -> Result<Vec<[String; 2]>, Error> {
    columns(path, ["id", "moves"], replaced)
}

/// Replaces the file, whole or not at all, and not a link to it.
pub fn write_submission<'a>(path: &Path, rows: impl Iterator<Item = [&'a str; 2]>) -> Result<(), Error> {
    let write = || -> std::io::Result<()> {
        let mut file = atomic_write_file::AtomicWriteFile::open(path.canonicalize().unwrap_or(path.into()))?;
        let mut writer = csv::Writer::from_writer(&mut file);
        [["id", "moves"]].into_iter().chain(rows).try_for_each(|row| writer.write_record(row))?;
        writer.flush()?;
        drop(writer);
        file.commit()
    };
    write().map_err(|cause| Error::Io { what: format!("cannot write {}", path.display()), cause })
}
