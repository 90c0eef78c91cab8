//! Which work goes to a GPU, and what is kept there.

use std::sync::{Arc, Mutex, MutexGuard};

use cubewright_notation::named_enum;
use cubewright_solvers::Turning;
use cubewright_solvers::optimal::device;
use cubewright_theory::coset::CosetSolver;

use crate::{Error, Solver};

named_enum! {
    /// Where optimal searches and cosets are done.
    Device {
        /// On the processor.
        Cpu = "cpu",
        /// On a GPU, which takes the feature `gpu`.
        Gpu = "gpu",
    }
}

/// A card has room for one of these.
#[derive(Default)]
pub enum Held {
    #[default]
    Nothing,
    Tables(Arc<dyn device::Device>),
    Cosets(CosetSolver),
}

pub type Card = Mutex<Held>;

impl Solver {
    /// The same solver, with its optimal searches and cosets on that device. On a GPU, optimal is the default method.
    pub fn on(&self, device: Device) -> Result<Solver, Error> {
        if device == Device::Gpu {
            backend::name()?;
        }
        let mut solver = self.clone();
        solver.device = device;
        Ok(solver)
    }

    /// What the GPU is called, and the optimal tables that are on it.
    pub fn gpu(&self) -> Result<(&'static str, Option<cubewright_search::TableId>), Error> {
        use cubewright_solvers::Recipe;
        Ok((
            backend::name()?,
            if let Held::Tables(tables) = &*self.held() { Some(tables.set().id()) } else { None },
        ))
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.card.lock().expect("no thread has panicked")
    }

    /// The GPU's tables, which are built now if they are not there. None on the CPU.
    pub(crate) fn gpu_tables(&self, turning: Turning) -> Result<Option<Arc<dyn device::Device>>, Error> {
        if self.device == Device::Cpu {
            return Ok(None);
        }
        let mut held = self.held();
        if !matches!(&*held, Held::Tables(tables) if tables.set().turning() == turning) {
            *held = Held::Nothing;
            *held = Held::Tables(
                backend::tables(turning, self.shelves.supplies.memory.chosen(), self.context())?.into(),
            );
        }
        Ok(if let Held::Tables(tables) = &*held { Some(tables.clone()) } else { None })
    }

    /// Does `work` with the coset solver of this solver's device.
    pub(crate) fn with_cosets<T>(
        &self,
        work: impl FnOnce(&mut CosetSolver) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.device == Device::Cpu {
            return work(&mut self.cosets.lock().expect("no thread has panicked"));
        }
        let mut held = self.held();
        let mut solver = match std::mem::take(&mut *held) {
            Held::Cosets(solver) => solver,
            other => {
                drop(other);
                backend::cosets(self.shelves.supplies.memory.chosen())?
            }
        };
        let result = work(&mut solver);
        *held = Held::Cosets(solver);
        result
    }
}

pub use backend::failure;

#[cfg(feature = "gpu")]
mod backend {
    use cubewright_gpu::{COSET_BYTES, Gpu};
    use cubewright_search::{Context, Event, Fault};
    use cubewright_solvers::Recipe;

    use super::{CosetSolver, Error, Turning, device};

    fn find() -> Result<&'static dyn Gpu, Error> {
        cubewright_gpu::find().map_err(|reason| Error::Gpu(format!("there is no usable GPU: {reason}")))
    }

    pub fn name() -> Result<&'static str, Error> {
        Ok(find()?.name())
    }

    pub fn failure() -> Error {
        Error::Gpu(format!(
            "the GPU failed: {}",
            cubewright_gpu::failure().unwrap_or("its results do not add up")
        ))
    }

    pub fn tables(
        turning: Turning,
        memory: Option<u64>,
        context: &Context,
    ) -> Result<Box<dyn device::Device>, Error> {
        let set = find()?.best_set(turning, memory).ok_or(Error::OutOfMemory)?;
        context.progress.report(Event::BuildStarted { table: &set.id(), path: None, reason: Fault::Missing });
        let built = find()?.optimal(set, context);
        context.progress.report(Event::BuildEnded);
        Ok(built?)
    }

    pub fn cosets(memory: Option<u64>) -> Result<CosetSolver, Error> {
        if memory.is_some_and(|memory| memory < COSET_BYTES) {
            return Err(Error::NeedsMemory { bytes: COSET_BYTES });
        }
        Ok(CosetSolver::on(find()?.coset()?))
    }
}

#[cfg(not(feature = "gpu"))]
mod backend {
    use super::{CosetSolver, Error, Turning, device};

    pub fn failure() -> Error {
        Error::Gpu("there is no usable GPU: this program was built without `--features gpu`".into())
    }

    pub fn name() -> Result<&'static str, Error> {
        Err(failure())
    }

    pub fn tables(
        _: Turning,
        _: Option<u64>,
        _: &cubewright_search::Context,
    ) -> Result<Box<dyn device::Device>, Error> {
        Err(failure())
    }

    pub fn cosets(_: Option<u64>) -> Result<CosetSolver, Error> {
        Err(failure())
    }
}
