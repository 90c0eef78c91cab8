//! From depth to depth, within the memory.
//!
//! A depth is filled from the frontier: the classes of the depth before, marked with all the moves that lead no
//! farther. Where a move can keep the distance, that takes a look-up for each. Where none can, the last depth is
//! never needed whole, and is filled in as many slices as the memory asks for.

use cubewright_cube::invert;
use cubewright_notation::Alg;
use cubewright_search::{Context, Pages, Spot, Stop, bits};

use super::level::{Level, SIEVE_BYTES, Shard, Sieve, Slice};
use super::tally::Side;
use super::{Class, Depth, Group, LocalMaximum, Marks, Model, Scope};
use crate::Error;

const PARENTS_PER_TASK: usize = 1 << 12;
/// So many classes' neighbours are asked for before any is looked up.
const LOOKED_UP_TOGETHER: usize = 8;
/// With no depth given, a group of up to the first number of entries is finished, and any other ends with the
/// last depth whose work is at most the second, in bytes of the entries that are made.
const SMALL: [f64; 2] = [5e7, 2e9];
/// The growth of a depth with this many entries is a guide to the later ones'.
const TELLING: f64 = 2000.0;
/// Each slice costs as much as a whole depth, so with more than these it is better to ask for memory.
const MOST_SLICES: f64 = 64.0;
/// Roughly, with its text.
const BYTES_PER_MAXIMUM: f64 = 700.0;

struct Search<'a, M: Model> {
    model: &'a M,
    group: &'a Group,
    scope: Scope,
    context: &'a Context,
    symmetries: usize,
    kin: Vec<u64>,
    all_moves: u64,
    /// The depths so far, if the local maxima are to be listed.
    earlier: Vec<Level<M::Class>>,
    /// The memory that their list will take.
    for_list: f64,
}

/// What is made of one shard.
struct Counted<C> {
    row: Depth,
    frontier: Pages<C>,
    /// How many moves lead on from its entries.
    children: u64,
}

pub fn run<M: Model>(model: &M, group: &Group, scope: Scope, context: &Context) -> Result<Vec<Depth>, Error> {
    let (symmetries, all_moves) = (group.symmetries().count(), (1 << group.moves.len()) - 1);
    let search = |scope, for_list| {
        Search {
            model,
            group,
            scope,
            context,
            symmetries,
            kin: group.kin(),
            all_moves,
            earlier: Vec::new(),
            for_list,
        }
        .run()
    };
    let rows = search(Scope { list_maxima: false, ..scope }, 0.0)?;
    if !scope.list_maxima {
        return Ok(rows);
    }
    // Only a count can tell how much room the list needs.
    let maxima: u64 = rows.iter().map(|row| row.local_maximum_classes).sum();
    search(Scope { depth: Some(rows.len() - 1), ..scope }, maxima as f64 * BYTES_PER_MAXIMUM)
}

impl<M: Model> Search<'_, M> {
    fn run(mut self) -> Result<Vec<Depth>, Error> {
        let (mut rows, sides) = (Vec::<Depth>::new(), self.group.sides() as f64);
        let entries = self.group.order / self.symmetries as f64 / sides;
        let mut frontier = vec![Pages::new(1)?];
        frontier[0][0] = self.model.after(None, &[]);
        let (mut expected, mut has_forecast) = (1.0, false);
        for depth in 0..=self.scope.depth.unwrap_or(usize::MAX) {
            let held = frontier.iter().map(|shard| shard.len()).sum::<usize>() as f64;
            let growth =
                rows.last().map_or(1.0, |row| row.positions as f64 / rows[depth.max(2) - 2].positions as f64);
            let looks = if self.group.is_bipartite() { 2.0 } else { sides * self.group.moves.len() as f64 };
            let is_too_much = expected * growth * looks * size_of::<M::Class>() as f64 > SMALL[1]
                || self.slices(0.0, expected, expected * growth * 1.2, true).is_err();
            let ends_early = self.scope.depth.is_none() && entries > SMALL[0] && is_too_much;
            let is_last = ends_early || self.scope.depth == Some(depth);
            if held >= TELLING && !std::mem::replace(&mut has_forecast, true) {
                self.forecast(depth, held, growth, entries)?;
            }
            let kept = self.earlier.iter().map(Level::size).sum::<f64>() + self.for_list;
            let count = self.slices(kept, held, expected, is_last)?;
            let (mut row, mut children) = (Depth::new(depth, self.group.moves.len()), 0);
            for slice in (0..count).map(|index| Slice { index, count }) {
                let of =
                    if count > 1 { format!(", slice {} of {count}", slice.index + 1) } else { String::new() };
                let level =
                    self.fill(&frontier, depth, expected, slice, &format!("finding depth {depth}{of}"))?;
                if slice.index + 1 == count {
                    frontier.clear();
                }
                let sieve = (!self.group.is_bipartite()).then(|| level.sieve(self.context)).transpose()?;
                let count = |shard: usize| {
                    self.count(
                        sieve.as_ref().map(|sieve| (&level, sieve)),
                        &level.shards[shard],
                        depth,
                        is_last,
                    )
                };
                for part in
                    self.context.gather(&format!("counting depth {depth}{of}"), level.shards.len(), count)?
                {
                    row.add(part.row);
                    children += part.children;
                    frontier.extend((!is_last).then_some(part.frontier));
                }
                self.earlier.extend((self.scope.list_maxima && !is_last).then_some(level));
            }
            row.maxima.iter_mut().for_each(|maxima| maxima.sort_by(|a, b| a.moves.moves.cmp(&b.moves.moves)));
            rows.last_mut().into_iter().for_each(|before| before.lead_to(row.positions));
            if children == 0 {
                row.lead_to(0);
            }
            rows.push(row);
            if children == 0 || is_last {
                break;
            }
            // Nearly every entry is found from both of its sides.
            let unseen = self.group.order - rows.iter().map(|row| row.positions as f64).sum::<f64>();
            expected = (children as f64).min(unseen / self.symmetries as f64) / sides;
        }
        Ok(rows)
    }

    /// How many slices a depth of `expected` entries takes, after one of `held`, and beside `kept` bytes.
    fn slices(&self, kept: f64, held: f64, expected: f64, is_last: bool) -> Result<usize, Error> {
        let room = self.scope.memory as f64;
        let (fixed, table) = self.needs(kept, held, expected, is_last);
        let most = if is_last && self.group.is_bipartite() { MOST_SLICES } else { 1.0 };
        if fixed + table / most > room {
            return Err(Error::NeedsMemory((fixed + table / most) as u64));
        }
        Ok((table / (room - fixed)).ceil() as usize)
    }

    /// The bytes beside a depth's table, and those of the table.
    fn needs(&self, kept: f64, held: f64, expected: f64, is_last: bool) -> (f64, f64) {
        let frontier = if is_last { held } else { held.max(expected) } * size_of::<M::Class>() as f64;
        let overhead = Level::<M::Class>::overhead(self.context.threads.count());
        let sieve = if self.group.is_bipartite() { 0.0 } else { expected * SIEVE_BYTES as f64 };
        (kept + frontier + sieve + overhead, Level::<M::Class>::bytes(expected))
    }

    /// Fails now if a later depth would, as far as the growth so far can tell.
    fn forecast(&self, next: usize, mut held: f64, growth: f64, mut unseen: f64) -> Result<(), Error> {
        let Some(last) = self.scope.depth.or((unseen <= SMALL[0]).then_some(usize::MAX)) else {
            return Ok(());
        };
        let (mut kept, mut most) = (self.for_list, 0);
        for depth in (next..=last).take(1000) {
            // Room is made for every move that leads on, which is a little more than the growth.
            let expected = (held * growth * 1.2).min(unseen * 0.7);
            if let Err(Error::NeedsMemory(bytes)) = self.slices(kept, held, expected, depth == last) {
                most = bytes.max(most);
            }
            held = expected / 1.2;
            unseen -= held;
            kept += if self.scope.list_maxima { Level::<M::Class>::bytes(expected) } else { 0.0 };
        }
        if most > 0 { Err(Error::NeedsMemory(most)) } else { Ok(()) }
    }

    fn fill(
        &self,
        frontier: &[Pages<M::Class>],
        depth: usize,
        expected: f64,
        slice: Slice,
        step: &str,
    ) -> Result<Level<M::Class>, Stop> {
        let parents: Vec<_> = frontier.iter().flat_map(|shard| shard.chunks(PARENTS_PER_TASK)).collect();
        Level::fill(expected, slice, &parents, (step, self.context), |parent, list| match depth {
            0 => list.push(*parent),
            _ => self.model.neighbours(parent, self.unmarked(parent.marks()), list),
        })
    }

    fn unmarked(&self, marks: Marks) -> Marks {
        [self.all_moves & !marks[0], if self.group.sides() == 2 { self.all_moves & !marks[1] } else { 0 }]
    }

    fn count(
        &self,
        peers: Option<(&Level<M::Class>, &Sieve)>,
        shard: &Shard<M::Class>,
        depth: usize,
        is_last: bool,
    ) -> Result<Counted<M::Class>, Stop> {
        let mut row = Depth::new(depth, self.group.moves.len());
        row.classes_with_inversion = (self.group.sides() == 2).then_some(shard.count as u64);
        row.maxima = self.scope.list_maxima.then(Vec::new);
        let (mut frontier, mut children) = (Pages::new(if is_last { 0 } else { shard.count })?, 0);
        let (mut classes, mut kept) = (shard.classes(), frontier.iter_mut());
        let (mut batch, mut list) = (Vec::new(), Vec::new());
        loop {
            self.context.cancel.check()?;
            batch.extend(
                classes.by_ref().take(LOOKED_UP_TOGETHER).map(|class| (*class, self.unmarked(class.marks()))),
            );
            if batch.is_empty() {
                break;
            }
            if let Some(peers) = peers {
                self.keep_farther(peers, &mut batch, &mut list);
            }
            for (mut class, farther) in batch.drain(..) {
                self.tally(&class, farther, &mut row);
                children += u64::from(farther[0].count_ones() + farther[1].count_ones());
                class.mark(self.unmarked(farther));
                kept.next().into_iter().for_each(|slot| *slot = class);
            }
        }
        Ok(Counted { row, frontier, children })
    }

    /// Takes the moves that keep the distance out of each class's sets.
    fn keep_farther(
        &self,
        (level, sieve): (&Level<M::Class>, &Sieve),
        batch: &mut [(M::Class, Marks)],
        list: &mut Vec<M::Class>,
    ) {
        for (class, moves) in batch.iter_mut() {
            for (moves, nearer) in moves.iter_mut().zip(class.marks()) {
                bits(nearer).for_each(|index| *moves &= !self.kin[index]);
            }
            self.model.neighbours(class, *moves, list);
        }
        let (filter, spots) =
            (sieve.filter(), list.iter().map(|class| Spot::of(class.hash())).collect::<Vec<_>>());
        filter.fetch(&spots);
        let mut neighbours = list.drain(..).zip(spots);
        for moves in batch.iter_mut().flat_map(|(_, moves)| moves) {
            for (index, (neighbour, spot)) in bits(*moves).zip(&mut neighbours) {
                *moves &= !(u64::from(filter.has(spot) && level.has(&neighbour)) << index);
            }
        }
    }

    fn tally(&self, class: &M::Class, farther: Marks, row: &mut Depth) {
        let (stabiliser, nearer) = (self.model.stabiliser(class), class.marks());
        let positions = (self.symmetries as u32 / stabiliser.symmetries as u32).into();
        let sides = [0, 1].map(|side| Side {
            nearer: nearer[side].count_ones() as usize,
            farther: farther[side].count_ones() as usize,
        });
        for side in 0..if stabiliser.is_self_inverse { 1 } else { self.group.sides() } {
            row.count(positions, sides[side], sides[1 - side]);
            if let Some(maxima) = row.maxima.as_mut().filter(|_| farther[side] == 0) {
                let solution = self.solution(class);
                let moves = Alg::new(self.group.size, if side == 0 { invert(&solution) } else { solution });
                maxima.push(LocalMaximum { moves, positions, strong: nearer[side] == self.all_moves });
            }
        }
    }

    /// A shortest way back from a class of the newest depth.
    fn solution(&self, class: &M::Class) -> Vec<cubewright_cube::Move> {
        let mut word = Vec::new();
        for level in self.earlier.iter().rev() {
            word.push(0);
            while !level.has(&self.model.after(Some(class), &word)) {
                word.last_mut().into_iter().for_each(|index| *index += 1);
            }
        }
        word.into_iter().map(|index| self.group.moves[index]).collect()
    }
}
