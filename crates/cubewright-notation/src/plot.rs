//! Line plots, as SVG.

use plotters::prelude::*;

/// Colours that stay apart for the colour-blind, after Okabe and Ito.
const COLOURS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(0, 0, 0),
];
const WIDTH: u32 = 760;
const HEIGHT: u32 = 340;

/// Some series of numbers over the depth.
#[derive(Clone, Debug)]
pub struct Plot {
    /// What it shows.
    pub title: String,
    /// Whether the values are exponents of 10.
    pub logarithmic: bool,
    /// Empty ones are left out.
    pub series: Vec<Series>,
}

/// One line of a plot.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its name in the legend.
    pub name: &'static str,
    /// Each depth, and its value.
    pub points: Vec<(usize, f64)>,
    /// The two ends of a bar at each point, or none at all.
    pub ranges: Vec<[f64; 2]>,
}

impl Series {
    /// A line through the depths that have a value.
    pub fn new(name: &'static str, points: impl IntoIterator<Item = (usize, Option<f64>)>) -> Series {
        let points = points
            .into_iter()
            .filter_map(|(depth, value)| Some((depth, value.filter(|value| value.is_finite())?)));
        Series { name, points: points.collect(), ranges: Vec::new() }
    }
}

impl Plot {
    /// The plots in one picture, one below another.
    pub fn svg(plots: &[Plot]) -> String {
        let mut svg = String::new();
        let picture =
            SVGBackend::with_string(&mut svg, (WIDTH, HEIGHT * plots.len() as u32)).into_drawing_area();
        let drawn = picture.fill(&WHITE).and_then(|()| {
            plots
                .iter()
                .zip(picture.split_evenly((plots.len(), 1)))
                .try_for_each(|(plot, area)| plot.draw(&area))
        });
        drawn.and_then(|()| picture.present()).expect("a string takes all that is written to it");
        drop(picture);
        svg
    }

    fn draw(
        &self,
        area: &DrawingArea<SVGBackend<'_>, plotters::coord::Shift>,
    ) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let depths = self.series.iter().flat_map(|series| &series.points).map(|point| point.0);
        let (first, last) = (depths.clone().min().unwrap_or(0), depths.max().unwrap_or(0));
        let values = self.series.iter().flat_map(|series| {
            series.points.iter().map(|point| point.1).chain(series.ranges.iter().map(|range| range[1]))
        });
        let top = values.fold(if self.logarithmic { 1.0 } else { 1e-9 }, f64::max) * 1.05;
        let mut chart = ChartBuilder::on(area)
            .caption(&self.title, ("sans-serif", 20))
            .margin(16)
            .x_label_area_size(40)
            .y_label_area_size(56)
            .build_cartesian_2d(first..last.max(first + 1), 0.0..top)?;
        let power =
            |exponent: &f64| if exponent.fract() == 0.0 { format!("1e{exponent}") } else { String::new() };
        let mut mesh = chart.configure_mesh();
        if self.logarithmic {
            mesh.y_label_formatter(&power);
        }
        mesh.x_desc("depth")
            .x_labels(30)
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .label_style(("sans-serif", 15))
            .draw()?;
        for (series, colour) in self.series.iter().filter(|series| !series.points.is_empty()).zip(COLOURS) {
            let line =
                LineSeries::new(series.points.iter().copied(), colour.filled().stroke_width(2)).point_size(3);
            let key = move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2));
            chart.draw_series(line)?.label(series.name).legend(key);
            let bar = |(&(depth, _), range): (&(usize, f64), &[f64; 2])| {
                PathElement::new(range.map(|end| (depth, end)), colour.mix(0.4).stroke_width(6))
            };
            chart.draw_series(series.points.iter().zip(&series.ranges).map(bar))?;
        }
        let falls = self.series.first().and_then(|series| Some(series.points.first()?.1 > top / 2.0));
        let corner =
            if falls == Some(true) { SeriesLabelPosition::LowerLeft } else { SeriesLabelPosition::UpperLeft };
        chart
            .configure_series_labels()
            .position(corner)
            .label_font(("sans-serif", 15))
            .background_style(WHITE.mix(0.8))
            .draw()
    }
}
