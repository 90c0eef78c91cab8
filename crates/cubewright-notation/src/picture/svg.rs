//! SVG holds only this module's own words and numbers: no symbol of the user's is written into it.

use std::fmt::Write;

use cubewright_cube::{Face, Stickers, Symmetry};

use super::{Cell, NET, PAINTS, Picture, View};

/// The side of a face, and the gap between two, in pixels.
const SIDE: f64 = 120.0;
const GAP: f64 = 6.0;

impl Picture {
    /// A whole SVG document. A marked sticker has a cross on it.
    pub fn svg(&self, view: View) -> String {
        let mut body = String::new();
        let (width, height) = match view {
            View::Net => net(&mut body, &self.0),
            View::Solid => solid(&mut body, &self.0),
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\">\n<title>A {} cube</title>\n{body}</svg>\n",
            self.0.size()
        )
    }
}

fn net(svg: &mut String, cells: &Stickers<Cell>) -> (f64, f64) {
    let start = |place: usize| GAP + place as f64 * (SIDE + GAP);
    for (row, band) in NET.iter().enumerate() {
        for (column, face) in band.iter().enumerate() {
            face.inspect(|&face| {
                draw_face(svg, cells, face, [SIDE, 0.0, 0.0, SIDE], (start(column), start(row)))
            });
        }
    }
    (start(4), start(3))
}

/// U, F and R, and then the cube turned over to show D, L and B.
fn solid(svg: &mut String, cells: &Stickers<Cell>) -> (f64, f64) {
    let (across, down) = (SIDE * 0.75_f64.sqrt(), SIDE / 2.0);
    let over =
        Symmetry::rotations().find(|turn| turn.face(Face::D) == Face::U && turn.face(Face::L) == Face::F);
    let left = |view: usize| GAP + view as f64 * (2.0 * across + 3.0 * GAP);
    for (view, cells) in
        [cells, &cells.mapped(over.expect("a cube can be held any way"))].into_iter().enumerate()
    {
        let middle = left(view) + across;
        draw_face(svg, cells, Face::U, [across, down, -across, down], (middle, GAP));
        draw_face(svg, cells, Face::F, [across, down, 0.0, SIDE], (left(view), GAP + down));
        draw_face(svg, cells, Face::R, [across, -down, 0.0, SIDE], (middle, GAP + SIDE));
    }
    (left(1) + 2.0 * across + GAP, 2.0 * (SIDE + GAP))
}

/// Draws a face as the parallelogram with this corner, and these vectors along its rows and down its columns.
fn draw_face(svg: &mut String, cells: &Stickers<Cell>, face: Face, sides: [f64; 4], (x, y): (f64, f64)) {
    let n = cells.size().layers();
    let [a, b, c, d] = sides.map(|length| length / n as f64);
    let _ = writeln!(
        svg,
        "<g transform=\"matrix({a:.4} {b:.4} {c:.4} {d:.4} {x:.2} {y:.2})\" stroke=\"#111\" stroke-linejoin=\"round\">"
    );
    let mut path = |attributes: &str, shape: &str, wanted: &dyn Fn(&Cell) -> bool| {
        let places = cells.face(face).iter().enumerate().filter(|(_, cell)| wanted(cell));
        let steps: String = places.map(|(place, _)| format!("M{} {}{shape}", place % n, place / n)).collect();
        if !steps.is_empty() {
            let _ = writeln!(svg, "<path {attributes} d=\"{steps}\"/>");
        }
    };
    for paint in PAINTS {
        path(&format!("fill=\"{}\" stroke-width=\".06\"", paint.0), "h1v1h-1z", &|cell| cell.paint == paint);
    }
    path("stroke-width=\".12\"", "m.25.25l.5.5m0-.5l-.5.5", &|cell| cell.marked);
    svg.push_str("</g>\n");
}
