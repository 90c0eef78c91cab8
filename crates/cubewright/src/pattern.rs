//! Stickers in any colouring: stripes, checks, or a number for each.

use cubewright_cube::Stickers;
use cubewright_notation::Input;

use crate::{Answer, Diagnosis, Error, Method, Request, Solver, Target, replay};

impl Solver {
    /// Takes stickers to those of `goal`, place by place, whatever their labels are: stripes, checks, or a number for
    /// each. Of the request, only the metric, the style and the two limits are used.
    ///
    /// ```
    /// use cubewright::cube::Stickers;
    /// use cubewright::{Alg, Config, Reading, Request, Size, Solver};
    ///
    /// let size = Size::new(5).unwrap();
    /// let stripes = Stickers::numbered(size).relabelled(|place| (place / 25 + place % 2) % 6);
    /// let scramble = Alg::read("Rw U 3F' 2L2", &Reading { size: Some(size), ..Reading::default() })?;
    /// let start = stripes.after(&scramble.moves);
    /// let answer = Solver::new(Config::default()).solve_pattern(&start, &stripes, &Request::default())?;
    /// assert_eq!(start.after(&answer.solution.moves), stripes);
    /// # Ok::<(), cubewright::Error>(())
    /// ```
    pub fn solve_pattern(
        &self,
        start: &Stickers<u32>,
        goal: &Stickers<u32>,
        request: &Request,
    ) -> Result<Answer, Error> {
        if start.size() != goal.size() {
            return Err(Error::Usage(format!(
                "the cube is a {}, but the target is a {}",
                start.size(),
                goal.size()
            )));
        }
        let found = self.found_by_commutators(start.clone(), goal.clone(), request)?;
        let solution = found.stages[0].moves.clone();
        if start.after(&solution.moves) != *goal {
            return Err(Error::FailedReplay);
        }
        replay::measured(solution, Method::Commutators, found, request)
    }

    /// Solves a scramble, or numbered stickers, so that every sticker is in its own place.
    pub(crate) fn supercube(&self, input: Input, request: &Request) -> Result<Answer, Error> {
        let numbered = |input| match input {
            Input::Moves(alg) => Ok(Stickers::numbered(alg.size).after(&alg.moves)),
            Input::State(state) => state
                .numbers
                .ok_or(Error::Usage("--supercube takes a scramble, or stickers with numbers".into())),
        };
        let start = numbered(input)?;
        request.method_for(start.size())?;
        request.target.as_ref().map(Target::cube).transpose()?;
        let goal = request.target.as_ref().map(|target| numbered(target.input.clone())).transpose()?;
        self.solve_pattern(&start, &goal.unwrap_or_else(|| Stickers::numbered(start.size())), request)
    }

    /// Takes stickers that are no cube with plain faces to a target in the same colouring. If it has none such, they
    /// were meant as a cube, and their diagnosis stands.
    pub(crate) fn recolour(
        &self,
        cube: Box<Diagnosis>,
        target: &Target,
        request: &Request,
    ) -> Result<Answer, Error> {
        let states = [cube.state.clone(), target.input.clone().state()];
        let sorted = |stickers: &Stickers<u32>| {
            let mut labels = stickers.labels().to_vec();
            labels.sort_unstable();
            labels
        };
        let cases: [fn(&u8) -> u8; 2] = [u8::clone, u8::to_ascii_uppercase];
        let in_case = |case: fn(&u8) -> u8| {
            states.each_ref().map(|state| state.as_written().relabelled(|label| case(&label).into()))
        };
        let alike = cases.map(in_case).into_iter().find(|[start, goal]| sorted(start) == sorted(goal));
        let method = request.method.unwrap_or(Method::Commutators);
        let is_allowed = Request { method: Some(method), ..request.clone() }
            .method_for(cube.state.stickers.size())
            .is_ok_and(|method| method == Method::Commutators && !request.face_turns);
        let usage = |message: &str| Err(Error::Usage(message.into()));
        let answer = match alike {
            None => usage(
                "neither the cube nor the target has plain faces, and they differ in how many stickers each colour has",
            ),
            Some(_) if !is_allowed => usage(
                "a colouring with no plain faces is solved by --method commutators, and takes no --goal, --moves, --solutions or --face-turns",
            ),
            Some([start, goal]) => self.solve_pattern(&start, &goal, request),
        };
        match answer {
            Err(Error::Usage(_) | Error::OutOfReach) if target.cube().is_ok() => Err(Error::Unsolvable(cube)),
            answer => answer,
        }
    }
}
