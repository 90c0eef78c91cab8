//! Buffers and launches.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use cubecl::prelude::*;
use cubecl::server::Handle;
use cubecl::stream_id::StreamId;
use cubewright_search::Stop;
use zerocopy::{FromBytes, Immutable, IntoBytes};

const BLOCK: u32 = 256;
/// No launch has more threads: wgpu allows so many blocks in a row.
pub const MOST_THREADS: usize = 65_535 * BLOCK as usize;
/// All work is on one stream, whichever thread gives it. So it is done in order, from one pool of memory.
const STREAM: StreamId = StreamId { value: 0 };

#[derive(Clone)]
pub struct Card<R: Runtime> {
    pub client: ComputeClient<R>,
    pub name: String,
    /// The bytes that were free at first, if that is known, and the most in one buffer.
    pub free: Option<u64>,
    pub largest: u64,
    /// A buffer of more numbers has indices of 64 bits.
    pub short: usize,
}

/// Numbers on the card.
#[derive(Clone)]
pub struct Buffer<T> {
    handle: Handle,
    pub len: usize,
    numbers: PhantomData<T>,
}

impl<T> Buffer<T> {
    /// The buffer as a kernel's argument.
    #[allow(unsafe_code)]
    pub fn arg<R: Runtime>(&self) -> ArrayArg<R> {
        // SAFETY: The handle has `len` numbers of the width that its kernels declare, and every launch checks its bounds.
        unsafe { ArrayArg::from_raw_parts(self.handle.clone(), self.len) }
    }

    /// The same bytes as other numbers.
    pub fn cast<U>(&self) -> Buffer<U> {
        Buffer {
            handle: self.handle.clone(),
            len: self.len * size_of::<T>() / size_of::<U>(),
            numbers: PhantomData,
        }
    }
}

/// What CubeCL said of the first failure, for a [`Stop`] has no room for it.
pub static FAILURE: OnceLock<String> = OnceLock::new();

fn failed(cause: impl ToString) -> Stop {
    FAILURE.get_or_init(|| cause.to_string());
    Stop::GpuFailed
}

/// The shape of a launch of that many threads.
pub fn grid(threads: usize) -> (CubeCount, CubeDim) {
    assert!(threads <= MOST_THREADS);
    (CubeCount::new_1d((threads as u32).div_ceil(BLOCK).max(1)), CubeDim::new_1d(BLOCK))
}

/// Cuts `0..count` into ranges of at most `most`.
pub fn ranges(count: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(most).map(move |first| first..count.min(first + most))
}

#[cube(launch, address_type = "dynamic")]
fn zero(words: &mut Array<u64>, first: u64, end: u64) {
    let place = first + ABSOLUTE_POS_X as u64;
    if place < end {
        words[place as usize] = 0u64;
    }
}

impl<R: Runtime> Card<R> {
    #[allow(unsafe_code)]
    pub fn new(mut client: ComputeClient<R>, name: String, free: Option<u64>) -> Self {
        // SAFETY: Sharing a stream is unsound only if its users must not wait for each other.
        unsafe { client.set_stream(STREAM) };
        Card {
            largest: free.unwrap_or(client.properties().memory.max_page_size),
            short: u32::MAX as usize,
            client,
            name,
            free,
        }
    }

    pub fn address_type<T>(&self, buffer: &Buffer<T>) -> AddressType {
        if buffer.len > self.short { AddressType::U64 } else { AddressType::U32 }
    }

    pub fn upload<T: IntoBytes + Immutable>(&self, numbers: &[T]) -> Buffer<T> {
        let handle = self.client.create(cubecl::bytes::Bytes::from_bytes_vec(numbers.as_bytes().into()));
        Buffer { handle, len: numbers.len(), numbers: PhantomData }
    }

    /// Room that takes just its own size, and is used again by the next of that size. CubeCL's usual pools take
    /// gigabytes at a time, and never more than a quarter of the card.
    pub fn reserve<T>(&self, len: usize) -> Result<Buffer<T>, Stop> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock();
        let reserve = || {
            self.client.memory_persistent_allocation(len * size_of::<T>(), |bytes| self.client.empty(bytes))
        };
        Ok(Buffer { handle: STREAM.executes(reserve).map_err(failed)?, len, numbers: PhantomData })
    }

    pub fn clear<T>(&self, buffer: &Buffer<T>) {
        let words = buffer.cast::<u64>();
        for range in ranges(words.len, MOST_THREADS) {
            let (count, dim) = grid(range.len());
            zero::launch(
                &self.client,
                count,
                dim,
                self.address_type(&words),
                words.arg(),
                range.start as u64,
                range.end as u64,
            );
        }
    }

    /// The first `len` numbers, once all earlier work is done.
    pub fn read<T: FromBytes>(&self, buffer: &Buffer<T>, len: usize) -> Result<Vec<T>, Stop> {
        if len == 0 {
            return Ok(Vec::new());
        }
        self.read_later(buffer, len)()
    }

    /// The same, in two steps: work that is given between them is not waited for.
    pub fn read_later<T: FromBytes>(
        &self,
        buffer: &Buffer<T>,
        len: usize,
    ) -> impl FnOnce() -> Result<Vec<T>, Stop> {
        let handle = buffer.handle.clone().offset_end(((buffer.len - len) * size_of::<T>()) as u64);
        let reading = self.client.read_async(vec![handle]);
        move || {
            let bytes = cubecl::future::block_on(reading).map_err(failed)?.remove(0);
            Ok(bytes
                .chunks_exact(size_of::<T>())
                .take(len)
                .filter_map(|bytes| T::read_from_bytes(bytes).ok())
                .collect())
        }
    }

    /// Why a kernel has not run. Only a wait hears of a failed launch.
    pub fn unsigned(&self) -> Stop {
        self.wait().err().unwrap_or_else(|| failed("a kernel did not run"))
    }

    /// Waits for all work so far.
    pub fn wait(&self) -> Result<(), Stop> {
        cubecl::future::block_on(self.client.sync()).map_err(failed)
    }
}
