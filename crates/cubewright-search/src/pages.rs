//! Large arrays, in huge pages where the system has them: random reads are several times as fast there.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::Stop;

pub(crate) fn zeros(bytes: usize) -> Result<MmapMut, Stop> {
    let memory = MmapMut::map_anon(bytes).map_err(|_| Stop::OutOfMemory)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// An array that starts as zeros, and goes back to the system when it is dropped.
#[derive(Debug)]
pub struct Pages<T>(MmapMut, PhantomData<T>);

impl<T> Pages<T> {
    /// That many items.
    pub fn new(count: usize) -> Result<Self, Stop> {
        Ok(Pages(zeros(count.checked_mul(size_of::<T>()).ok_or(Stop::OutOfMemory)?)?, PhantomData))
    }

    /// The same bytes as atomics, for threads to fill together.
    pub fn shared<A: FromBytes + IntoBytes>(&mut self) -> &[A] {
        <[A]>::mut_from_bytes(&mut self.0).expect("a page is aligned for anything")
    }
}

impl<T: FromBytes + Immutable> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        <[T]>::ref_from_bytes(&self.0).expect("a page is aligned for anything")
    }
}

impl<T: FromBytes + IntoBytes + Immutable> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        <[T]>::mut_from_bytes(&mut self.0).expect("a page is aligned for anything")
    }
}
