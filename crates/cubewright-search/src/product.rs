//! Pairs of coordinates, up to symmetry.
//!
//! A row is a class of the first coordinate, and a column is the second as seen from that class's
//! representative. A move takes a whole row to one other row, so a search that goes row by row stays in
//! cache.

use cubewright_cube::Symmetry;

use crate::{Classes, Graph, MoveTable, State};

/// The graph on the pairs of two coordinates' values, with one vertex for each class of pairs, or a few
/// where the first value is itself symmetric.
#[derive(Debug)]
pub struct Product<S> {
    rows: MoveTable<S>,
    columns: MoveTable<S>,
    classes: Classes,
    /// For each row and move: the next row, and the symmetry that leads to its representative.
    row_moves: Vec<(u32, u8)>,
    /// For each symmetry, what it makes of each column. Empty for those outside the group.
    mapped_columns: Vec<Vec<u32>>,
}

impl<S: State> Product<S> {
    /// The moves are those of `columns`; `rows` may have fewer that reach as far. The symmetries must form a group that
    /// keeps the moves and the goal, and that acts on each coordinate alone; the identity by itself always does.
    pub fn new(
        rows: MoveTable<S>,
        columns: MoveTable<S>,
        symmetries: impl IntoIterator<Item = Symmetry>,
    ) -> Self {
        let classes = Classes::new(&rows, symmetries);
        let reached =
            classes.representatives().iter().flat_map(|&value| rows.row_as_in(&columns, value as usize));
        let row_moves = reached.map(|value| reduce(&classes, value)).collect();
        let mut mapped_columns = vec![Vec::new(); Symmetry::COUNT];
        for &symmetry in classes.symmetries() {
            mapped_columns[symmetry.index()] =
                (0..columns.vertices()).map(|value| columns.mapped(value, symmetry) as u32).collect();
        }
        Product { rows, columns, classes, row_moves, mapped_columns }
    }

    /// A state's vertex.
    pub fn vertex(&self, state: &S) -> usize {
        self.join(reduce(&self.classes, self.rows.value(state)), self.columns.value(state))
    }

    /// A state with a vertex's row, and one with its column.
    pub fn examples(&self, vertex: usize) -> Option<[&S; 2]> {
        let (row, column) = self.split(vertex);
        Some([
            self.rows.example(self.classes.representatives()[row] as usize)?,
            self.columns.example(column)?,
        ])
    }

    /// A state's row.
    pub fn row(&self, state: &S) -> usize {
        self.classes.class(self.rows.value(state))
    }

    /// How many vertices a row has. They are numbered one after another.
    pub fn width(&self) -> usize {
        self.columns.vertices()
    }

    fn join(&self, (row, symmetry): (u32, u8), column: usize) -> usize {
        row as usize * self.columns.vertices() + self.mapped_columns[usize::from(symmetry)][column] as usize
    }

    fn split(&self, vertex: usize) -> (usize, usize) {
        (vertex / self.width(), vertex % self.width())
    }

    fn stabiliser(&self, row: usize) -> u64 {
        self.classes.to_representative(self.classes.representatives()[row] as usize)
    }
}

fn reduce(classes: &Classes, value: usize) -> (u32, u8) {
    (classes.class(value) as u32, classes.to_representative(value).trailing_zeros() as u8)
}

impl<S: State> Graph for Product<S> {
    fn vertices(&self) -> usize {
        self.classes.representatives().len() * self.columns.vertices()
    }

    fn costs(&self) -> &[u8] {
        self.columns.costs()
    }

    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let (row, column) = self.split(vertex);
        let moves = self.row_moves[row * self.costs().len()..].iter().zip(self.columns.row(column));
        moves.map(|(&row, &column)| self.join(row, column as usize))
    }

    fn twins(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let (row, column) = self.split(vertex);
        crate::bits(self.stabiliser(row) & !1)
            .map(move |symmetry| self.join((row as u32, symmetry as u8), column))
    }

    fn weight(&self, vertex: usize) -> u64 {
        self.classes.symmetries().len() as u64 / u64::from(self.stabiliser(self.split(vertex).0).count_ones())
    }
}
