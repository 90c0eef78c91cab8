//! The breadth-first table builder.
//!
//! Each depth is one parallel scan of the table. While few vertices are known, the newest mark their
//! neighbours; once most are, each unknown one looks for a known neighbour. Threads that race write the same
//! byte, so nothing is locked.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicUsize};

use crate::{Context, Pages, Stop};

/// The cosets of a subgroup, joined by moves. A move's inverse must be a move, of the same cost.
pub trait Graph: Sync {
    /// Vertices are numbered below this.
    fn vertices(&self) -> usize;

    /// What each move costs.
    fn costs(&self) -> &[u8];

    /// Where each move leads.
    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize>;

    /// The other vertices that stand for symmetric cosets, and so are as far from the goal.
    fn twins(&self, _vertex: usize) -> impl Iterator<Item = usize> {
        std::iter::empty()
    }

    /// How many cosets a vertex stands for.
    fn weight(&self, _vertex: usize) -> u64 {
        1
    }
}

const UNREACHED: u8 = u8::MAX;
const VERTICES_PER_TASK: usize = 1 << 16;

/// Each vertex's least cost to a goal, in a byte.
#[derive(Debug)]
pub struct DistanceTable(Pages<u8>);

impl DistanceTable {
    /// Searches the whole graph from `goals`.
    ///
    /// # Panics
    ///
    /// If a distance would pass 254.
    pub fn build(graph: &impl Graph, goals: &[usize], context: &Context) -> Result<DistanceTable, Stop> {
        let goals: Vec<_> = goals.iter().map(|&goal| (goal, 0)).collect();
        DistanceTable::grow(graph, &goals, UNREACHED, context)
    }

    /// As [`DistanceTable::build`], but each goal comes with a distance of its own, and no vertex is reached
    /// that is farther than `farthest`.
    pub fn grow(
        graph: &impl Graph,
        goals: &[(usize, u8)],
        farthest: u8,
        context: &Context,
    ) -> Result<DistanceTable, Stop> {
        let mut table = Pages::new(graph.vertices())?;
        table.fill(UNREACHED);
        let search = Search { graph, table: table.shared() };
        let starts = goals.iter().map(|goal| goal.1);
        let (first, mut deepest) = (starts.clone().min().unwrap_or(0), starts.max().unwrap_or(0));
        let (dearest, mut known, mut newest) = (graph.costs().iter().copied().max().unwrap_or(0), 0, 0);
        for depth in first..=farthest {
            assert!(depth < UNREACHED, "distances must fit in a byte");
            let pull = newest * 3 > graph.vertices().saturating_sub(known);
            let found = AtomicUsize::new(0);
            context.work(
                &format!("finding depth {depth}"),
                graph.vertices().div_ceil(VERTICES_PER_TASK),
                |task| {
                    let vertices =
                        task * VERTICES_PER_TASK..graph.vertices().min((task + 1) * VERTICES_PER_TASK);
                    let visit =
                        |vertex| if pull { search.pull(vertex, depth) } else { search.push(vertex, depth) };
                    found.fetch_add(vertices.map(visit).sum(), Relaxed);
                    Ok::<_, Stop>(())
                },
            )?;
            let starting = goals.iter().filter(|goal| goal.1 == depth);
            newest = found.into_inner()
                + starting.map(|goal| search.mark_with_twins(goal.0, depth)).sum::<usize>();
            known += newest;
            if newest > 0 {
                deepest = deepest.max(depth);
            } else if depth >= deepest.saturating_add(dearest) {
                break;
            }
        }
        Ok(DistanceTable(table))
    }

    /// Adds a goal to a graph whose moves all cost 1, at a cost in proportion to the distances that it lowers.
    pub fn lower(
        &mut self,
        graph: &impl Graph,
        (goal, distance): (usize, u8),
        farthest: u8,
        context: &Context,
    ) -> Result<(), Stop> {
        let search = Search { graph, table: self.0.shared() };
        let mut rim = Vec::from_iter((search.mark_with_twins(goal, distance) > 0).then_some(goal as u32));
        for depth in distance.saturating_add(1)..=farthest {
            // In order, the neighbours of one row's vertices share a few rows.
            rim.sort_unstable();
            let tasks: Vec<_> = rim.chunks(VERTICES_PER_TASK / 8).collect();
            let lowered = context.gather("spreading a bound", tasks.len(), |task| {
                let neighbours = tasks[task].iter().flat_map(|&vertex| graph.neighbours(vertex as usize));
                let lowered =
                    neighbours.filter(|&next| search.mark_with_twins(next, depth) > 0 && depth < farthest);
                Ok::<_, Stop>(lowered.map(|next| next as u32).collect::<Vec<_>>())
            })?;
            rim = lowered.concat();
        }
        Ok(())
    }

    /// Every vertex's distance, with 255 for none.
    pub fn distances(&self) -> &[u8] {
        &self.0
    }

    /// A vertex's distance, unless no moves lead from it to a goal.
    pub fn distance(&self, vertex: usize) -> Option<u8> {
        Some(self.0[vertex]).filter(|&distance| distance != UNREACHED)
    }

    /// The moves of a shortest way from a vertex to a goal, and none if there is no way.
    pub fn path(&self, graph: &impl Graph, mut vertex: usize) -> Vec<usize> {
        let step = || {
            let is_nearer = |&(step, next): &(usize, usize)| {
                self.0[vertex].checked_sub(graph.costs()[step]) == Some(self.0[next])
            };
            let (step, next) = graph.neighbours(vertex).enumerate().find(is_nearer)?;
            vertex = next;
            Some(step)
        };
        std::iter::from_fn(step).collect()
    }

    /// How many cosets lie at each distance.
    pub fn histogram(&self, graph: &impl Graph) -> Vec<u64> {
        let mut counts = Vec::new();
        for vertex in 0..self.0.len() {
            if let Some(distance) = self.distance(vertex).map(usize::from) {
                counts.resize(counts.len().max(distance + 1), 0);
                counts[distance] += graph.weight(vertex);
            }
        }
        counts
    }
}

/// A table in the making. Each method returns how many vertices it gave a lower distance.
struct Search<'a, G> {
    graph: &'a G,
    table: &'a [AtomicU8],
}

impl<G: Graph> Search<'_, G> {
    fn mark(&self, vertex: usize, depth: u8) -> usize {
        let new = self.table[vertex].load(Relaxed) > depth;
        if new {
            self.table[vertex].store(depth, Relaxed);
        }
        new.into()
    }

    fn mark_with_twins(&self, vertex: usize, depth: u8) -> usize {
        match self.mark(vertex, depth) {
            0 => 0,
            _ => 1 + self.graph.twins(vertex).map(|twin| self.mark(twin, depth)).sum::<usize>(),
        }
    }

    fn push(&self, vertex: usize, depth: u8) -> usize {
        let to_spend = depth.saturating_sub(self.table[vertex].load(Relaxed));
        if to_spend == 0 || !self.graph.costs().contains(&to_spend) {
            return 0;
        }
        let moves = self.graph.neighbours(vertex).zip(self.graph.costs());
        moves.filter(|&(_, &cost)| cost == to_spend).map(|(next, _)| self.mark_with_twins(next, depth)).sum()
    }

    fn pull(&self, vertex: usize, depth: u8) -> usize {
        if self.table[vertex].load(Relaxed) != UNREACHED {
            return 0;
        }
        let leads_here =
            |(next, &cost): (usize, &u8)| depth.checked_sub(cost) == Some(self.table[next].load(Relaxed));
        if self.graph.neighbours(vertex).zip(self.graph.costs()).any(leads_here) {
            self.mark(vertex, depth)
        } else {
            0
        }
    }
}
