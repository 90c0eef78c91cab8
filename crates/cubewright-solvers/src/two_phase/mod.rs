//! Kociemba's two-phase algorithm.
//!
//! Phase 1 brings the cube into H = <U, D, R2, L2, F2, B2>, which has 2,217,093,120 cosets. Phase 2 solves
//! it there, among 19,508,428,800 positions. Every way into H is tried, shortest first, until one leaves a
//! phase 2 that is short enough.
//!
//! | Module | Job |
//! |---|---|
//! | `schedule` | Which ways into H are tried, in what order, and what that proves |
//! | `hunt` | What the threads on one cube share: the best solution, and when to stop |
//! | `worker` | One thread's walk from premoves through both phases |
//! | `wave` | The hot loop: a batch of nodes, a level at a time |
//! | `endings`, `joins`, `entrance` | The last six turns of phase 1, looked up, and the step to phase 2 |
//! | `ways_in`, `blueprint` | Phase 1 alone: all of its solutions, for the coset solver; and its tables, for a GPU |
//! | `trail`, `turns` | The turns that led to a node, and their tables |
//! | `prices`, `pace` | What turns cost, and the depths that follow from that |
//! | `phase` | What each phase sees of a cube, up to symmetry |
//! | `tables`, `build`, `ball` | The filters that prune the walk |

mod ball;
mod blueprint;
mod build;
mod endings;
mod entrance;
mod hunt;
mod joins;
mod pace;
mod phase;
mod prices;
mod schedule;
mod tables;
mod trail;
mod turns;
mod wave;
mod ways_in;
mod worker;

pub use blueprint::Blueprint;
pub use hunt::{Effort, Limits};
pub use phase::is_cube_in_h;
pub use prices::Prices;
pub use schedule::{Outcome, TwoPhase};
pub use tables::{TableSet, Tables};
pub use trail::{Part, Solution};
pub use turns::is_in_h;
