//! The calls that count and prove.

use serde::Serialize;

use super::{Call, metric_of, named, size_of};
use crate::theory::{Depth, Inspection, Row, Solved};
use crate::{Checked, Error, Group, Milestone, Reading, Size, Solver};

/// A result about one cube.
#[derive(Clone, Debug, Serialize)]
pub struct Noted<T> {
    /// The result.
    #[serde(flatten)]
    pub found: T,
    /// How the cube was read, where that took a choice.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// A table, and perhaps its picture.
#[derive(Clone, Debug, Serialize)]
pub struct Rows<T> {
    /// The table.
    pub rows: Vec<T>,
    /// Its plot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub svg: Option<String>,
}

fn checked(text: &str, reading: Reading) -> Result<Checked, Error> {
    crate::check(text, &Reading { doubt_size: true, ..reading })
}

options! {
    /// Finds a 3x3x3's distance, the moves that start and end its shortest sequences, and more.
    Inspect reading {
        /// What is counted.
        metric: Option<String> [["htm", "qtm"]],
    }
}

impl Call for Inspect {
    const NAME: &str = "inspect";
    type Reply = Noted<Inspection>;

    fn answer(&self, solver: &Solver) -> Result<Self::Reply, Error> {
        let Checked { cube, notes, .. } = checked(self.cube()?, self.reading()?)?;
        Ok(Noted { found: solver.inspect(&cube, metric_of(&self.metric)?)?, notes })
    }
}

options! {
    /// Counts a group's positions, branching factors and local maxima, depth by depth.
    Census {
        /// `3x3x3`, `2x2x2`, `4x4x4`, `corners`, `squares`, or generators such as `<U,R>`: by default, the whole cube.
        group: Option<String>,
        /// The cube: by default, 3.
        size: Option<usize>,
        /// What is counted.
        metric: Option<String> [crate::Metric::ALL.map(crate::Metric::name)],
        /// The last depth. With none: all of a small group, and of a large one what takes a few seconds.
        depth: Option<usize>,
        /// Whether to list a local maximum of each class.
        maxima: bool,
    }
}

impl Call for Census {
    const NAME: &str = "census";
    type Reply = Rows<Depth>;

    fn answer(&self, solver: &Solver) -> Result<Self::Reply, Error> {
        let (size, metric) = (size_of(self.size)?, metric_of(&self.metric)?);
        let name = self.group.clone().unwrap_or_else(|| size.unwrap_or(Size::THREE).to_string());
        let group = Group::read(&name, &Reading { size, ..Reading::default() })?;
        let rows =
            solver.census(&crate::Census { group, metric, depth: self.depth, list_maxima: self.maxima })?;
        Ok(Rows { svg: Some(crate::plot_census(&format!("{name} in {metric}"), &rows)), rows })
    }
}

options! {
    /// Counts canonical sequences, and models the distances from them.
    Estimate {
        /// The cube: by default, 3.
        size: Option<usize>,
        /// What is counted.
        metric: Option<String> [crate::Metric::ALL.map(crate::Metric::name)],
        /// The last depth. By default it is three past the lower bound, but at most 120.
        depth: Option<usize>,
        /// How many random cubes to solve optimally.
        sample: usize,
        /// The same number gives the same sample.
        seed: Option<u64>,
    }
}

impl Call for Estimate {
    const NAME: &str = "estimate";
    type Reply = Rows<Row>;

    fn answer(&self, solver: &Solver) -> Result<Self::Reply, Error> {
        let (size, metric, &Estimate { depth, sample, seed, .. }) =
            (size_of(self.size)?, metric_of(&self.metric)?, self);
        let rows = solver.estimate(&crate::Estimate { size, metric, depth, sample, seed })?;
        let title = format!("{} in {metric}", size.unwrap_or(Size::THREE));
        Ok(Rows { svg: Some(crate::plot_estimate(&title, &rows)), rows })
    }
}

options! {
    /// Lists the published bounds on God's number.
    Timeline {}
}

impl Call for Timeline {
    const NAME: &str = "timeline";
    type Reply = Rows<Milestone>;

    fn answer(&self, _: &Solver) -> Result<Self::Reply, Error> {
        Ok(Rows { rows: crate::timeline(), svg: None })
    }
}

options! {
    /// Computes a historical bound on God's number again.
    Bound {
        /// Whose it is.
        name: Option<String> [crate::BoundName::NAMES],
        /// What is counted.
        metric: Option<String> [["htm", "qtm"]],
    }
}

impl Call for Bound {
    const NAME: &str = "bound";
    type Reply = crate::Bound;

    fn answer(&self, solver: &Solver) -> Result<crate::Bound, Error> {
        let name = named("name", &self.name)?.ok_or_else(|| Error::Usage("no bound is named".into()))?;
        solver.bound(name, metric_of(&self.metric)?)
    }
}

options! {
    /// Proves that all positions of the coset H·cube are within 20 moves, or counts them.
    Coset reading {
        /// Count the positions at each distance up to this exactly, and prove no bound.
        depth: Option<usize>,
        /// Where it is done.
        device: Option<String> [crate::Device::NAMES],
    }
}

impl Call for Coset {
    const NAME: &str = "coset";
    type Reply = Noted<Solved>;

    fn answer(&self, solver: &Solver) -> Result<Self::Reply, Error> {
        let Checked { cube, notes, .. } = checked(self.cube()?, self.reading()?)?;
        Ok(Noted {
            found: solver.on(named("device", &self.device)?.unwrap_or_default())?.coset(&cube, self.depth)?,
            notes,
        })
    }
}
