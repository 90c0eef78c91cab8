//! Serves many cubes at once. One cube's tasks would not fill the card, so a thread for each lane takes all that wait, and
//! runs them as one descent.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use cubecl::prelude::Runtime;
use cubewright_search::Stop;
use cubewright_solvers::optimal::TableSet;
use cubewright_solvers::optimal::device::{Arrival, Device, Listener, Task};

use super::Filters;
use super::catalogue::Catalogue;
use super::lane::{Lane, Tables};
use crate::card::Card;

/// While the card runs one lane, the next is filled.
const LANES: usize = 2;
/// How much of a lane a merged descent aims to fill.
const AIM: f64 = 0.6;
/// However few pass the filters, it has no more words than this.
const MOST_WORDS: usize = 1 << 30;
/// How often a cube that waits is asked whether it still wants its answer.
const PATIENCE: Duration = Duration::from_millis(20);

struct Order {
    tasks: Vec<Task>,
    words: usize,
    roots: usize,
    reports: SyncSender<Report>,
}

/// Some reads and what they found, and with the last report how the order ended.
struct Report {
    reads: u64,
    arrivals: Vec<Arrival>,
    end: Option<Result<(), Stop>>,
}

pub struct Descender<R: Runtime> {
    set: TableSet,
    tables: Arc<Tables<R>>,
    orders: Sender<Order>,
    threads: Vec<JoinHandle<()>>,
}

impl<R: Runtime> Descender<R> {
    /// The most that one takes beside its filters, with some to spare for CubeCL's own pools.
    pub fn bytes(card: &Card<R>) -> u64 {
        LANES as u64 * Lane::bytes(card) + (2 << 30)
    }

    pub fn new(card: &Card<R>, set: TableSet, filters: Filters) -> Result<Self, Stop> {
        let catalogue = Catalogue::new(card, set.turning());
        let tables = Arc::new(Tables { card: card.clone(), filters, catalogue, launching: Mutex::new(()) });
        let (orders, inbox) = channel();
        let inbox = Arc::new(Mutex::new((inbox, None)));
        let start = |_| {
            let (lane, inbox) = (Lane::new(tables.clone())?, inbox.clone());
            thread::Builder::new().spawn(move || serve(&lane, &inbox)).map_err(|_| Stop::OutOfMemory)
        };
        let threads = (0..LANES).map(start).collect::<Result<_, _>>()?;
        Ok(Descender { set, tables, orders, threads })
    }
}

/// The card's memory is free once the lanes have ended.
impl<R: Runtime> Drop for Descender<R> {
    fn drop(&mut self) {
        self.orders = channel().0;
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// The orders that wait, and before them the one that did not fit last time.
type Inbox = Mutex<(Receiver<Order>, Option<Order>)>;

fn serve<R: Runtime>(lane: &Lane<R>, inbox: &Inbox) {
    let mut most_words = lane.room(0);
    while let Some(orders) = gather(lane, inbox, most_words) {
        let words: usize = orders.iter().map(|order| order.words).sum();
        if orders.len() > 1 {
            let load = lane.load(&Vec::from_iter(orders.iter().flat_map(|order| &order.tasks).copied()));
            if let Ok(tally) = lane.run(&load, 0, 0..load.roots(), 0) {
                let fitting = (words as f64 * AIM / tally.fullness) as usize;
                most_words = fitting.max(most_words / 2).min(2 * most_words).min(MOST_WORDS);
                if tally.overflow.is_none() {
                    share(&orders, tally.reads as f64 / words as f64, tally.arrivals);
                    continue;
                }
            }
        }
        orders.iter().for_each(|order| alone(lane, order));
    }
}

/// Waits for an order, and takes those behind it that are likely to fit too.
fn gather<R: Runtime>(lane: &Lane<R>, inbox: &Inbox, most_words: usize) -> Option<Vec<Order>> {
    let (waiting, next) = &mut *inbox.lock().ok()?;
    let mut orders = vec![next.take().or_else(|| waiting.recv().ok())?];
    let (mut words, mut roots) = (orders[0].words, orders[0].roots);
    for order in waiting.try_iter() {
        (words, roots) = (words + order.words, roots + order.roots);
        if words > most_words || roots > lane.room(0) {
            *next = Some(order);
            break;
        }
        orders.push(order);
    }
    Some(orders)
}

/// Gives each order of a merged descent its arrivals, and its share of the reads.
fn share(orders: &[Order], reads_a_word: f64, mut arrivals: Vec<Arrival>) {
    let mut first = 0;
    for order in orders {
        let end = first + order.tasks.len();
        let own = arrivals.extract_if(.., |arrival| arrival.task < end);
        let arrivals = own.map(|arrival| Arrival { task: arrival.task - first, ..arrival }).collect();
        let reads = (reads_a_word * order.words as f64) as u64;
        order.reports.send(Report { reads, arrivals, end: Some(Ok(())) }).ok();
        first = end;
    }
}

/// An order may be huge, as those of a cube near K are. It is given up once no one listens.
fn alone<R: Runtime>(lane: &Lane<R>, order: &Order) {
    let ended = lane.descend(&lane.load(&order.tasks), &mut |reads, arrivals| {
        order.reports.send(Report { reads, arrivals, end: None }).map_or(Break(()), Continue)
    });
    order.reports.send(Report { reads: 0, arrivals: Vec::new(), end: Some(ended.map(drop)) }).ok();
}

impl<R: Runtime> Device for Descender<R> {
    fn set(&self) -> TableSet {
        self.set
    }

    fn descend(&self, tasks: Vec<Task>, listener: &mut Listener<'_>) -> Result<(), Stop> {
        let roots = tasks.iter().map(|task| self.tables.catalogue.roots(task)).sum();
        if roots == 0 {
            return Ok(());
        }
        let ((reports, heard), words) = (sync_channel(2), tasks.iter().map(|task| task.words).sum());
        self.orders.send(Order { tasks, words, roots, reports }).map_err(|_| Stop::GpuFailed)?;
        loop {
            let Report { reads, arrivals, end } = match heard.recv_timeout(PATIENCE) {
                Ok(report) => report,
                Err(RecvTimeoutError::Timeout) => Report { reads: 0, arrivals: Vec::new(), end: None },
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::GpuFailed),
            };
            if listener(reads, arrivals).is_break() || end.is_some() {
                return end.unwrap_or(Ok(()));
            }
        }
    }
}
