//! Pictures of the analyses.

use cubewright_notation::{Plot, Series};
use cubewright_theory::census::Depth;
use cubewright_theory::estimate::Row;
use cubewright_theory::sequences::ln;

/// A census as SVG: its counts, and its branching factor against its growth.
pub fn plot_census(title: &str, rows: &[Depth]) -> String {
    let series = |name, value: fn(&Depth) -> Option<f64>| {
        Series::new(name, rows.iter().map(|row| (row.depth, value(row))))
    };
    let counts = vec![
        series("positions", |row| Some((row.positions as f64).log10())),
        series("classes", |row| Some((row.classes as f64).log10())),
        series("local maxima", |row| Some((row.local_maxima as f64).log10())),
    ];
    let factors = vec![
        series("mean branching factor", |row| Some(row.mean_branching)),
        series("growth", |row| row.growth),
    ];
    Plot::svg(&[
        Plot { title: title.into(), logarithmic: true, series: counts },
        Plot {
            title: "Moves that lead on, and the new positions that they find".into(),
            logarithmic: false,
            series: factors,
        },
    ])
}

/// An estimate as SVG: the model's distances beside the samples, and the counts of sequences.
pub fn plot_estimate(title: &str, rows: &[Row]) -> String {
    let shows = |row: &Row| row.fraction > 1e-6 || row.sampled > Some(0);
    let shown = rows.iter().position(shows).zip(rows.iter().rposition(shows));
    let shown = shown.map_or(&[][..], |(first, last)| &rows[first..rows.len().min(last + 2)]);
    let series = |name, value: fn(&Row) -> Option<f64>| {
        Series::new(name, shown.iter().map(|row| (row.depth, value(row))))
    };
    let ranges = shown.iter().filter_map(|row| row.interval).collect();
    let parts = vec![
        series("model", |row| Some(row.fraction)),
        Series { ranges, ..series("sample, with 95% intervals", |row| row.sampled_fraction) },
        series("published: Rokicki's 1,000,000", |row| row.published_1000000),
        series("published: Rokicki's 22,756", |row| row.published_22756),
    ];
    let counts = rows.iter().map(|row| (row.depth, Some(ln(&row.sequences) / std::f64::consts::LN_10)));
    let plots = [
        Plot {
            title: format!("{title}: the part of all positions at each distance"),
            logarithmic: false,
            series: parts,
        },
        Plot {
            title: "Canonical sequences".into(),
            logarithmic: true,
            series: vec![Series::new("sequences", counts)],
        },
    ];
    Plot::svg(&plots[usize::from(shown.is_empty())..])
}
