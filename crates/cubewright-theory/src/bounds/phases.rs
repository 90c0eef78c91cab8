//! Kociemba's two phases, searched whole: the 2,217,093,120 cosets of H, and its 19,508,428,800 elements.

use cubewright_cube::Cube3;
use cubewright_search::{Cancel, Context, DistanceTable, MoveSet, Product, Stop};
use cubewright_solvers::Turning;
use cubewright_solvers::chains::historical;

use super::{Derivation, Table, chains};
use crate::campaign::cosets_of_h;
use crate::coset::bitmap::Bitmap;
use crate::coset::device::spot;
use crate::coset::layout::{BLOCKS, ELEMENTS, LAYOUT, Spot};
use crate::each;
use crate::orbit::{cubes, shuffled_within};

/// Once no more elements than this are left, they are listed.
const DEEP: u64 = 2_000_000;
const SIDES: &str = "F2, B2, R2, L2";

pub(super) struct FirstPhase {
    pub graph: Product<Cube3>,
    pub distances: DistanceTable,
    pub table: Table,
}

impl FirstPhase {
    pub fn new(turning: Turning, context: &Context) -> Result<FirstPhase, Stop> {
        let graph = cosets_of_h(&MoveSet::face_turns(turning.metric()));
        let distances = DistanceTable::build(&graph, &[graph.vertex(&Cube3::SOLVED)], context)?;
        Ok(FirstPhase { table: Table::new("phase 1", distances.histogram(&graph)), graph, distances })
    }
}

pub(super) struct SecondPhase {
    pub table: Table,
    /// The deepest elements in order, with their distances. All others are within `floor`.
    deep: Vec<(Spot, usize)>,
    floor: usize,
}

impl SecondPhase {
    /// Shows `watch` the elements within each distance.
    pub fn new(
        turning: Turning,
        set: &mut Bitmap,
        context: &Context,
        mut watch: impl FnMut(&Bitmap),
    ) -> Result<SecondPhase, Stop> {
        set.clear(context)?;
        set.open().writer().insert(spot(&Cube3::SOLVED));
        let (mut counts, mut reached, mut deep, mut floor) = (vec![1], 1, Vec::new(), 0);
        watch(set);
        while reached < ELEMENTS {
            let depth = counts.len();
            // In quarter turns, a depth has one parity: half turns come from two depths back, as they should.
            let odd = (turning == Turning::Quarter).then_some(depth % 2 == 1);
            counts.push(set.spread(odd, &format!("phase 2, depth {depth}"), context)? - reached);
            reached += counts[depth];
            watch(set);
            if deep.is_empty() && ELEMENTS - reached <= DEEP {
                let missing = |block| Ok::<_, Stop>(Vec::from_iter(set.missing(block).map(|spot| (spot, 0))));
                (deep, floor) = (context.gather("listing what is left", BLOCKS, missing)?.concat(), depth);
            }
            deep.iter_mut()
                .filter(|(spot, _)| !set.has(*spot))
                .for_each(|(_, distance)| *distance = depth + 1);
        }
        Ok(SecondPhase { table: Table::new("phase 2", counts), deep, floor })
    }

    /// An element's distance, or `floor` if that is more.
    fn at_most(&self, cube: &Cube3) -> usize {
        self.deep
            .binary_search_by_key(&spot(cube), |entry| entry.0)
            .map_or(self.floor, |place| self.deep[place].1)
    }

    /// The most that `cost` makes of the distances of p and of p·X2, over the deep p that are `chosen` and the four
    /// sides X.
    fn worst(
        &self,
        chosen: impl Fn(&Cube3) -> bool,
        cost: impl Fn(usize, usize) -> usize,
        cancel: &Cancel,
    ) -> Result<usize, Stop> {
        let (sides, mut worst) = (cubes(SIDES), self.floor);
        each(&self.deep, cancel, |&(spot, distance)| {
            let cube = LAYOUT.cube(spot);
            if chosen(&cube) {
                let costs = sides.iter().map(|&side| cost(distance, self.at_most(&(cube * side))));
                worst = costs.fold(worst, usize::max);
            }
        })?;
        Ok(worst)
    }
}

/// Kloosterman's last two stages, after those that lead into H.
fn layers_and_finish(mut stages: Vec<Table>, context: &Context) -> Result<Derivation, Stop> {
    stages.extend(chains::tables(historical::kloosterman()[2..3].to_vec(), Turning::Half, context)?);
    let layered = shuffled_within([[0, 1, 2, 3], [4, 5, 6, 7]], [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]);
    // Block by block, their bits are near each other.
    let mut by_block = vec![Vec::new(); BLOCKS];
    each(layered.map(|cube| spot(&cube)), &context.cancel, |spot| by_block[spot.block as usize].push(spot))?;
    let (mut left, mut counts) = (Vec::from_iter(by_block.into_iter().flatten()), Vec::new());
    let phase = SecondPhase::new(Turning::Half, &mut Bitmap::default(), context, |set| {
        let before = left.len();
        left.retain(|&spot| !set.has(spot));
        counts.extend((before > 0).then_some((before - left.len()) as u64));
    })?;
    let finish = Table::new("finish", counts);
    let is_layered =
        |cube: &Cube3| cube.corners()[..4].iter().chain(&cube.edges()[..4]).all(|&piece| piece < 4);
    let cost = |distance, before| if before < distance { distance - 2 } else { distance };
    let needed = phase.worst(is_layered, cost, &context.cancel)?;
    let (deepest, tail) = (finish.deepest(), |from: usize| finish.distribution[from..].iter().sum::<u64>());
    let reason = format!(
        "The stage before the last ends with a half turn of a side. Checked: from each of the {} positions at {deepest}, \
         a shortest finish starts with that same turn, and the two cancel.",
        tail(deepest),
    );
    let more = (needed + 1 < deepest).then(|| {
        format!(
            "The same holds for all {} positions past {needed}, which would save one more than was claimed.",
            tail(needed + 1)
        )
    });
    let stages = stages.into_iter().chain([finish]).collect();
    let mut derivation = Derivation::of_stages(stages).saving(usize::from(needed < deepest), &reason);
    derivation.argument.extend(more);
    Ok(derivation)
}

/// Thistlethwaite's first two stages, and two of Kloosterman's own.
pub fn kloosterman(context: &Context) -> Result<Derivation, Stop> {
    layers_and_finish(
        chains::tables(historical::kloosterman()[..2].to_vec(), Turning::Half, context)?,
        context,
    )
}

/// Phase 1, and Kloosterman's last two stages.
pub fn winter(context: &Context) -> Result<Derivation, Stop> {
    let table = FirstPhase::new(Turning::Half, context)?.table;
    layers_and_finish(vec![table], context)
}

/// Both phases.
pub fn reid_1995(turning: Turning, context: &Context) -> Result<Derivation, Stop> {
    let first = FirstPhase::new(turning, context)?.table;
    let second = SecondPhase::new(turning, &mut Bitmap::default(), context, |_| {})?;
    let needed = second.worst(|_| true, usize::min, &context.cancel)?;
    Ok(Derivation::of_stages(vec![first, second.table]).joined(needed))
}
