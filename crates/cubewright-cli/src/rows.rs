//! Rows of figures: aligned for reading, or as CSV or JSON.

use cubewright::Error;
use serde::Serialize;
use serde_json::Value;

use crate::output::Output;

/// A column's title, and each row's cell.
pub type Column<'a, T> = (&'a str, &'a dyn Fn(&T) -> Option<String>);

/// Cells flush right under their titles. A column with no cells is left out.
pub fn aligned<T>(rows: &[T], columns: &[Column<'_, T>]) -> String {
    let mut lines = vec![String::new(); rows.len() + 1];
    for (title, cell) in columns {
        let cells: Vec<_> = [Some(title.to_string())].into_iter().chain(rows.iter().map(cell)).collect();
        let width = cells.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(&cells).filter(|_| cells[1..].iter().any(Option::is_some)) {
            let (gap, cell) = (if line.is_empty() { 0 } else { 2 }, cell.as_deref().unwrap_or_default());
            line.extend(std::iter::repeat_n(' ', gap + width - cell.chars().count()).chain(cell.chars()));
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// A whole number, with commas.
pub fn count(number: impl ToString) -> Option<String> {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    Some(groups.join(","))
}

/// A number to four digits.
pub fn rounded(number: f64) -> Option<String> {
    Some(match number.abs() {
        0.0 => "0".into(),
        size if !(1e-3..1e4).contains(&size) => format!("{number:.3e}"),
        size => format!("{number:.*}", (3.0 - size.log10().floor()) as usize),
    })
}

/// The JSON's fields as columns. A list of numbers takes a column for each.
fn csv(rows: &[impl Serialize]) -> String {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let cells = |row| {
        let Ok(Value::Object(fields)) = serde_json::to_value(row) else { unreachable!("a row is an object") };
        let cells = fields.into_iter().flat_map(|(name, value)| match value {
            Value::Null => vec![(name, String::new())],
            Value::Array(items) => {
                (0..).zip(&items).map(|(place, item)| (format!("{name}_{place}"), text(item))).collect()
            }
            value => vec![(name, text(&value))],
        });
        cells.collect::<Vec<_>>()
    };
    let (rows, mut names) = (rows.iter().map(cells).collect::<Vec<_>>(), Vec::<&str>::new());
    for (name, _) in rows.iter().flatten() {
        names.extend((!names.contains(&name.as_str())).then_some(name.as_str()));
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    let record = |row: &[(String, String)]| {
        names
            .iter()
            .map(|name| row.iter().find(|cell| cell.0 == *name).map_or(String::new(), |cell| cell.1.clone()))
            .collect::<Vec<_>>()
    };
    let written = writer
        .write_record(&names)
        .and_then(|()| rows.iter().try_for_each(|row| writer.write_record(record(row))));
    let bytes =
        written.ok().and_then(|()| writer.into_inner().ok()).expect("memory takes all that is written to it");
    String::from_utf8_lossy(&bytes).trim_end().into()
}

impl Output {
    /// Prints the rows as JSON lines, as CSV, or as `plain` has them.
    pub fn print_rows(
        &self,
        rows: &[impl Serialize],
        as_csv: bool,
        plain: impl FnOnce() -> String,
    ) -> Result<(), Error> {
        if self.json {
            rows.iter().try_for_each(|row| self.print(&self.render(row, String::new)))
        } else {
            self.print(&if as_csv { csv(rows) } else { plain() })
        }
    }
}
