//! The stage engine's account of its memory.

use std::sync::Arc;

use cubewright_cube::{Cube3, Metric, Turn};
use cubewright_search::{Allowance, Cancel, Context, Goal, MoveSet, Run, Stage, Stop};

/// More than the filter of the goal alone takes, and less than the list of its neighbours.
const SMALL: u64 = 64;

/// Cancels the work as soon as it asks for more than that.
struct Interrupting(Cancel);

impl Allowance for Interrupting {
    fn grant(&self, bytes: u64) -> bool {
        if bytes > SMALL {
            self.0.cancel();
        }
        true
    }

    fn give_back(&self, _bytes: u64) {}
}

#[test]
fn a_cancelled_listing_gives_its_memory_back() {
    let context = Context::default();
    let allowance = Arc::new(Interrupting(context.cancel.clone()));
    let stage = Stage::new(MoveSet::face_turns(Metric::Htm), Goal::whole(), Some(allowance));
    let cube = Cube3::of_turn(Turn::from_index(0));
    let ended = stage.search(cube, 6, 1, &mut Vec::new(), &mut Run::new(&context, None));
    assert_eq!(ended, Err(Stop::Cancelled));
    assert!(stage.bytes() <= SMALL, "{} bytes are still held", stage.bytes());
}
