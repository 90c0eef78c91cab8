use cubewright_cube::{Cube3, Metric, Size, Turn};

/// The metrics in which face turns are searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turning {
    /// Every face turn is 1.
    Half,
    /// A half turn is 2.
    Quarter,
}

impl Turning {
    /// Both.
    pub const ALL: [Turning; 2] = [Turning::Half, Turning::Quarter];

    /// The metric.
    pub const fn metric(self) -> Metric {
        [Metric::Htm, Metric::Qtm][self as usize]
    }

    /// The one for a metric, if there is one.
    pub fn of(metric: Metric) -> Option<Turning> {
        Turning::ALL.into_iter().find(|turning| turning.metric() == metric)
    }

    /// What these turns cost.
    pub fn length(self, turns: &[Turn]) -> usize {
        turns.iter().map(|turn| self.metric().cost(Size::THREE, turn.to_move())).sum()
    }

    /// Every cube has a solution this short.
    pub const fn gods_number(self) -> usize {
        [20, 26][self as usize]
    }

    /// Whether the cube can have a solution of just this length. A quarter turn is an odd permutation.
    pub(crate) fn allows(self, cube: &Cube3, length: usize) -> bool {
        self == Turning::Half || cube.is_odd() == (length % 2 == 1)
    }
}
