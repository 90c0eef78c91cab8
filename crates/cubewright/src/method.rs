//! The methods, and which options each of them takes.

use cubewright_cube::Size;
use cubewright_notation::{Alg, named_enum};
use cubewright_solvers::Turning;
use cubewright_solvers::human::Buffers;

use crate::{Error, Goal, Request};

named_enum! {
    /// A way to solve a cube. docs/methods.md compares them.
    Method {
        /// Kociemba's algorithm: any 3x3x3 in at most 20 moves, in microseconds.
        TwoPhase = "two-phase" | "kociemba",
        /// A shortest solution, with the proof that it is so.
        Optimal = "optimal",
        /// Four nested groups (1980): at most 45 moves.
        Thistlethwaite = "thistlethwaite",
        /// A 2x2x3 block and five further steps (1979).
        ThistlethwaiteBlocks = "thistlethwaite-blocks",
        /// Thistlethwaite's, with another third group (1990): at most 42 moves.
        Kloosterman = "kloosterman",
        /// By <U, R, F> and <U, R2, F2> (1992): at most 39 moves.
        Reid = "reid",
        /// Into the square group, and then home (2007): at most 29 moves.
        KunkleCooperman = "kunkle-cooperman",
        /// Cross, four pairs, OLL and PLL.
        Cfop = "cfop" | "fridrich",
        /// The beginner's method, layer by layer.
        Lbl = "lbl" | "beginner",
        /// Blindfolded, with M2 for the edges.
        M2 = "m2",
        /// Blindfolded, by Old Pochmann.
        Pochmann = "pochmann" | "old-pochmann",
        /// For the 4x4x4: a shortest solution if it is within 6 moves, or else the better of the next two.
        Cascade = "cascade",
        /// For the 4x4x4: about 40 moves, and fewer with more time.
        Search = "search",
        /// For the 4x4x4: centres, edges, parities and a 3x3x3, at once.
        Reduction = "reduction",
        /// For any size: a small cube, with slices and commutators put into its solution.
        Commutators = "commutators",
    }
}

impl Method {
    /// Whether it keeps tables on disk for a cube of that size. All others are made in memory, as they are needed.
    pub fn stores_tables(self, size: Size) -> bool {
        size != Size::MIN
            && (self.searches_whole()
                || matches!(self, Method::ThistlethwaiteBlocks | Method::Cascade | Method::Search))
    }

    /// Whether it searches for a whole solution, and not stage by stage.
    pub(crate) fn searches_whole(self) -> bool {
        matches!(self, Method::TwoPhase | Method::Optimal)
    }

    /// The cube that it is for. The optimal method also solves the 2x2x2, and commutators any size.
    pub fn size(self) -> Size {
        if matches!(self, Method::Cascade | Method::Search | Method::Reduction) {
            Size::FOUR
        } else {
            Size::THREE
        }
    }

    pub(crate) fn solves(self, size: Size) -> Result<(), Error> {
        match size {
            _ if size == self.size() || self == Method::Commutators => Ok(()),
            Size::MIN if self == Method::Optimal => Ok(()),
            Size::MIN => Err(Error::Usage(format!(
                "{self} is for the {}; a {size} is solved by --method optimal, its default",
                self.size()
            ))),
            Size::FOUR => Err(Error::Usage(format!(
                "{self} is for the 3x3x3; a {size} takes it as --method reduction --finish {self}"
            ))),
            Size::THREE => Err(Error::Usage(format!("{self} is for the {}; is --size right?", self.size()))),
            _ => Err(Error::Usage(format!("a {size} is solved by --method commutators, its default"))),
        }
    }
}

impl Request {
    /// Whether the optimal method needs the stage engine, for want of tables made for the request.
    pub(crate) fn is_quest(&self, size: Size) -> bool {
        let is_partial = self.goal.as_ref().is_some_and(|goal| *goal != Goal::Named(Default::default()));
        is_partial || self.moves.is_some() || size == Size::MIN || Turning::of(self.metric).is_none()
    }

    /// Whether its moves, or its metric's, have slices or wide turns.
    pub(crate) fn turns_centres(&self) -> bool {
        let has_inner = |alg: &Alg| alg.moves.iter().any(|turn| turn.layers().contains(&1));
        self.moves.as_ref().map_or(Turning::of(self.metric).is_none(), has_inner)
    }

    /// The method for a cube of that size, unless some option does not go with it.
    pub(crate) fn method_for(&self, size: Size) -> Result<Method, Error> {
        let only_optimal = [
            ("--solutions", self.solutions.is_some()),
            ("--goal", self.goal.is_some()),
            (
                "--moves",
                self.moves.is_some()
                    && (self.barred().is_none()
                        || size != Size::THREE
                        || self.supercube
                        || self.method.is_some_and(|method| method != Method::TwoPhase)),
            ),
        ];
        let only_optimal = only_optimal.into_iter().find(|option| option.1).map(|option| option.0);
        let is_for_reduction = self.finish.is_some() || self.orientations.is_some();
        let method = self.method.unwrap_or(match size {
            _ if size > Size::FOUR || self.supercube => Method::Commutators,
            Size::FOUR if is_for_reduction => Method::Reduction,
            Size::FOUR => Method::Cascade,
            _ if only_optimal.is_some() || size == Size::MIN => Method::Optimal,
            _ => Method::TwoPhase,
        });
        let last = self.finish.unwrap_or(method);
        let most_faces = match &self.goal {
            // One that is the same from every side is on whichever is named.
            Some(Goal::Named(named)) => named.faces().len().max(1),
            _ => usize::from(matches!(last, Method::Cfop | Method::Lbl)),
        };
        let Buffers { edge, corner } = self.buffers;
        let fault = match (only_optimal, self.faces.as_ref().map(|faces| faces.depth())) {
            (Some(option), _) if size > Size::THREE => format!("{option} is for the 2x2x2 and the 3x3x3"),
            _ if self.supercube && (method != Method::Commutators || self.face_turns) => {
                "--supercube goes with --method commutators, and with no --face-turns".into()
            }
            _ if self.cost.is_some() && method != Method::TwoPhase => {
                format!(
                    "--cost is for two-phase on a whole 3x3x3 with five or six faces, and this takes {method}"
                )
            }
            _ if self.cost.is_some() && self.max_length.is_some() => {
                "--cost takes --time in place of --max-length".into()
            }
            _ if self.face_turns && size > Size::THREE => format!("face turns alone cannot solve a {size}"),
            _ if is_for_reduction && !matches!(method, Method::Reduction | Method::Cascade) => {
                "--finish and --orientations are for the reduction of a 4x4x4".into()
            }
            _ if self
                .finish
                .is_some_and(|finish| finish.size() != Size::THREE || finish == Method::Commutators) =>
            {
                "--finish takes a method for the 3x3x3".into()
            }
            _ if self.orientations.is_some_and(|count| !(1..=24).contains(&count)) => {
                "--orientations is from 1 to 24".into()
            }
            (Some("--moves"), _) if method == Method::TwoPhase => {
                "two-phase takes only --moves of five faces; others go with --method optimal".into()
            }
            (Some(option), _) if method != Method::Optimal => {
                format!("{option} goes with --method optimal, not with {method}")
            }
            (_, Some(_)) if most_faces == 0 => "--face is for cfop, lbl and named goals".into(),
            (_, Some(faces)) if faces > most_faces => {
                format!("--face names {faces} faces, but this place has only {most_faces}")
            }
            _ if edge.or(corner).is_some() && !matches!(last, Method::M2 | Method::Pochmann) => {
                "buffers are for m2 and pochmann".into()
            }
            _ if edge.is_some_and(|edge| edge.is_corner())
                || corner.is_some_and(|corner| !corner.is_corner()) =>
            {
                "the edges' buffer must be an edge, and the corners' a corner".into()
            }
            _ if self.target.is_some() && matches!(self.goal, Some(Goal::Mask(_))) => {
                "a mask is a target already; give only one".into()
            }
            _ => return Ok(method),
        };
        Err(Error::Usage(fault))
    }
}
