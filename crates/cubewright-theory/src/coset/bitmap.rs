//! A set of elements of H, in 2.44 GB, and the pass that makes every turn of H on all of them.
//!
//! A pass writes new blocks, and hands each old one back as soon as no later block needs it. So it takes a third
//! more memory, and not twice as much.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex};

use cubewright_cube::simd_level;
use cubewright_search::{Context, Pages, Stop, bits, prefetch};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};
use zerocopy::{FromBytes, IntoBytes};

use super::layout::{Action, BLOCKS, LAYOUT, PAGE_BYTES, PAGES, Spot, UNITS};

/// One huge page.
const BLOCK_BYTES: usize = 2 << 20;
const WORDS: usize = PAGES * PAGE_BYTES / 8;
const HELD: &str = "no thread has panicked";

type Block = Pages<u64>;
pub type Page = [[[u8; 32]; 3]; UNITS];

fn pages(block: &[u64]) -> &[Page] {
    <[Page]>::ref_from_bytes(block[..WORDS].as_bytes()).expect("a block is whole pages")
}

/// The blocks that a block's pages come from.
fn sources(block: usize) -> Vec<usize> {
    let pages = LAYOUT.sources[block * PAGES..][..PAGES].as_flattened();
    let mut blocks: Vec<_> = pages.iter().map(|&page| usize::from(page) / PAGES).collect();
    blocks.sort_unstable();
    blocks.dedup();
    blocks
}

#[derive(Default)]
pub struct Bitmap {
    blocks: Vec<Block>,
    spare: Mutex<Vec<Block>>,
}

impl Bitmap {
    /// The most that one takes on that many threads.
    pub fn bytes(threads: usize) -> u64 {
        static KEPT: LazyLock<usize> = LazyLock::new(|| {
            let last_needed: Vec<_> = (0..BLOCKS).filter_map(|block| sources(block).pop()).collect();
            (0..BLOCKS)
                .map(|done| last_needed[..=done].iter().filter(|&&last| last >= done).count())
                .max()
                .unwrap_or(0)
        });
        ((BLOCKS + *KEPT + 10 * threads) * BLOCK_BYTES) as u64
    }

    fn new_block(&self) -> Result<Block, Stop> {
        let spare = self.spare.lock().expect(HELD).pop();
        spare.map_or_else(|| Pages::new(BLOCK_BYTES / 8), Ok)
    }

    /// Makes it the empty set.
    pub fn clear(&mut self, context: &Context) -> Result<(), Stop> {
        self.spare.get_mut().expect(HELD).append(&mut self.blocks);
        let empty = |_| {
            let mut block = self.new_block()?;
            block[..WORDS].fill(0);
            Ok::<_, Stop>(block)
        };
        self.blocks = context.gather("clearing the bitmap", BLOCKS, empty)?;
        Ok(())
    }

    /// Adds what one turn of H makes of each element, and returns how many there are then. With `odd`, adds only
    /// the elements of that parity.
    pub fn spread(&mut self, odd: Option<bool>, step: &str, context: &Context) -> Result<u64, Stop> {
        let old: Vec<_> = self.blocks.drain(..).map(Arc::new).collect();
        let needs =
            |block| sources(block).into_iter().map(|source| (source, Arc::clone(&old[source]))).collect();
        let needed: Vec<Mutex<Vec<_>>> = (0..BLOCKS).map(needs).map(Mutex::new).collect();
        drop(old);
        let count = AtomicU64::new(0);
        self.blocks = context.gather(step, BLOCKS, |block| {
            let (old, mut new) = (std::mem::take(&mut *needed[block].lock().expect(HELD)), self.new_block()?);
            let old_page = |page: usize| {
                let place = old.partition_point(|(source, _)| *source < page / PAGES);
                &pages(&old[place].1)[page % PAGES]
            };
            for (page, words) in (block * PAGES..).zip(new[..WORDS].chunks_mut(WORDS / PAGES)) {
                let turned = LAYOUT.sources[page].map(|source| old_page(source.into()));
                let turns = if odd.is_none_or(|odd| odd == LAYOUT.is_odd(page)) { turned.len() } else { 0 };
                count.fetch_add(
                    dispatch!(simd_level(), simd => fill(simd, words, old_page(page), &turned[..turns])),
                    Relaxed,
                );
            }
            self.spare
                .lock()
                .expect(HELD)
                .extend(old.into_iter().filter_map(|(_, block)| Arc::into_inner(block)));
            Ok::<_, Stop>(new)
        })?;
        Ok(count.into_inner())
    }

    pub fn has(&self, spot: Spot) -> bool {
        u64::from_le(self.blocks[spot.block as usize][spot.bit as usize / 64]) >> (spot.bit % 64) & 1 == 1
    }

    /// The elements of a block that are not in the set.
    pub fn missing(&self, block: usize) -> impl Iterator<Item = Spot> {
        let lines = (0..).zip(self.blocks[block][..WORDS].as_chunks::<8>().0);
        let open = lines.filter(|(_, line)| line.iter().fold(u64::MAX, |all, word| all & word) != u64::MAX);
        open.flat_map(|(line, words)| (8 * line..).zip(words)).flat_map(move |(place, &word): (u32, _)| {
            bits(!u64::from_le(word))
                .map(move |bit| Spot { block: block as u32, bit: 64 * place + bit as u32 })
        })
    }

    /// The set, for threads to add to.
    pub fn open(&mut self) -> Open<'_> {
        Open { blocks: self.blocks.iter_mut().map(Pages::shared).collect(), added: 0.into() }
    }
}

/// Makes a page from its old self and from those that each turn brings to it, and counts its elements.
#[inline(always)]
pub fn fill<S: Simd>(simd: S, words: &mut [u64], own: &Page, turned: &[&Page]) -> u64 {
    let page = Page::mut_from_bytes(words.as_mut_bytes()).expect("these words are a page");
    page.copy_from_slice(own);
    for (place, (source, action)) in turned.iter().zip(&LAYOUT.actions).enumerate() {
        add_turned(simd, page, source, action, turned[(place + 1).min(turned.len() - 1)]);
    }
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// The source is read in order while the `next` is fetched, and the page stays in cache.
#[inline(always)]
fn add_turned<S: Simd>(simd: S, page: &mut Page, source: &Page, action: &Action, next: &Page) {
    let (load, shuffles) = (
        #[inline(always)]
        |bytes: &[u8; 32]| u8x32::simd_from(simd, *bytes),
        &*LAYOUT.shuffles,
    );
    let tables =
        action.planes.unwrap_or_default().map(|(plane, [low, high])| (plane % 3, load(&low), load(&high)));
    for ((unit, &(to, shuffle)), next) in source.iter().zip(&action.units).zip(next) {
        prefetch(&next[0]);
        prefetch(&next[2]);
        let (to, shuffle) = (&mut page[usize::from(to)], load(&shuffles[usize::from(shuffle) % 64]));
        for plane in 0..3 {
            let moved = load(&unit[plane]).swizzle_dyn(shuffle);
            let (plane, moved) = if action.planes.is_some() {
                let (plane, low, high) = tables[plane];
                (
                    plane,
                    low.swizzle_dyn_within_blocks(moved & 15) | high.swizzle_dyn_within_blocks(moved >> 4),
                )
            } else {
                (plane, moved)
            };
            to[plane] = (load(&to[plane]) | moved).into();
        }
    }
}

pub struct Open<'a> {
    blocks: Vec<&'a [AtomicU64]>,
    /// How many of the elements put in were new.
    pub added: AtomicU64,
}

impl Open<'_> {
    #[inline(always)]
    fn word(&self, spot: Spot) -> &AtomicU64 {
        &self.blocks[spot.block as usize][spot.bit as usize / 64]
    }

    pub fn writer(&self) -> Writer<'_> {
        Writer { set: self, waiting: Vec::with_capacity(2 * BURST), added: 0 }
    }
}

/// How many writes are fetched together.
const BURST: usize = 64;

/// One thread's way to put in elements. Its last writes land when it is dropped.
pub struct Writer<'a> {
    set: &'a Open<'a>,
    /// A burst that is being fetched, and the start of the next.
    waiting: Vec<Spot>,
    added: u64,
}

impl Writer<'_> {
    #[inline(always)]
    pub fn insert(&mut self, spot: Spot) {
        self.waiting.push(spot);
        if self.waiting.len() == 2 * BURST {
            self.write(BURST);
            self.waiting.iter().for_each(|&spot| prefetch(self.set.word(spot)));
        }
    }

    fn write(&mut self, count: usize) {
        for spot in self.waiting.drain(..count) {
            let bit = (1_u64 << (spot.bit % 64)).to_le();
            self.added += u64::from(self.set.word(spot).fetch_or(bit, Relaxed) & bit == 0);
        }
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.write(self.waiting.len());
        self.set.added.fetch_add(self.added, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use cubewright_cube::CubeVector;
    use fearless_simd::Level;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::orbit::turns_of_h;

    #[test]
    fn a_page_is_turned_as_its_cubes_are() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let page_bits = 8 * PAGE_BYTES as u32;
        for level in [Level::new(), Level::baseline(), Level::fallback()] {
            for (action, turn) in turns_of_h().enumerate() {
                let (block, page) = (rng.random_range(0..BLOCKS as u32), rng.random_range(0..PAGES as u32));
                let [mut source, mut expected, mut found, empty] =
                    [(); 4].map(|()| vec![0_u64; WORDS / PAGES]);
                for bit in (0..500).map(|_| rng.random_range(0..page_bits)) {
                    let spot = Spot { block, bit: page * page_bits + bit };
                    let cube = LAYOUT.cube(spot);
                    let [same, next] = [cube, cube.after([turn])]
                        .map(|cube| dispatch!(level, simd => LAYOUT.spot(CubeVector::load(simd, &cube))));
                    assert_eq!(same, spot);
                    let next_page = next.block as usize * PAGES + (next.bit / page_bits) as usize;
                    assert_eq!(u32::from(LAYOUT.sources[next_page][action]), block * PAGES as u32 + page);
                    source.as_mut_bytes()[bit as usize / 8] |= 1 << (bit % 8);
                    expected.as_mut_bytes()[(next.bit % page_bits) as usize / 8] |= 1 << (next.bit % 8);
                }
                let [source, empty] =
                    [&source, &empty].map(|words| Page::ref_from_bytes(words.as_bytes()).unwrap());
                let turned: [_; 10] =
                    std::array::from_fn(|other| if other == action { source } else { empty });
                dispatch!(level, simd => fill(simd, &mut found, empty, &turned));
                assert!(found == expected, "{turn:?}");
            }
        }
    }
}
