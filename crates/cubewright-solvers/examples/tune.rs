#![allow(missing_docs)]
use cubewright_cube::*; use cubewright_search::*; use cubewright_solvers::two_phase::*; use std::time::*; use rand::SeedableRng;
fn main() {
    let a: Vec<String> = std::env::args().collect();
    let p = |s: &str| -> &'static [usize] { s.split(',').map(|x| x.parse().unwrap()).collect::<Vec<_>>().leak() };
    let set = TableSet { name: format!("{}-{}", a[1], a[2]).leak(), filters: [p(&a[1]), p(&a[2])] };
    let t = Instant::now();
    let store = Store::new(std::env::var("T").ok().map(Into::into));
    let tables = Tables::load_or_build(set, &store, &Context::default()).unwrap();
    println!("{} MiB in {:?}", set.bytes() >> 20, t.elapsed());
    let ctx = Context { threads: Threads::new(1.try_into().unwrap()), ..Default::default() };
    for job in &a[3..] {
        let (l, n) = job.split_once('x').unwrap(); let (l, n): (usize, usize) = (l.parse().unwrap(), n.parse().unwrap());
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let cubes: Vec<_> = (0..n).map(|_| Cube3::random(&mut rng)).collect();
        let t = Instant::now(); let mut e = [0.0; 5];
        for &c in &cubes {
            let o = TwoPhase::new(&tables, &ctx).solve(c, Limits::at_most(l));
            if l > 18 && (n <= 2000 || c.corners()[0] == 0 && c.edges()[0] == 0 ) { assert_eq!(c.after(o.solution.clone().unwrap().turns), Cube3::SOLVED); }
            for i in 0..2 { e[i] += o.effort[i].nodes as f64; e[2 + i] += o.effort[i].time.as_secs_f64() * 1e6; }
            e[4] += o.solution.map_or(0, |s| s.turns.len()) as f64;
        }
        println!("<={l}: {:.2} us  nodes, us, len {:.2?}", t.elapsed().as_secs_f64() * 1e6 / n as f64, e.map(|x| x / n as f64));
if std::env::var("S").is_ok() { for s in &STATS { println!("{:?}", s.iter().enumerate().map(|(i,x)| (i,x.swap(0, std::sync::atomic::Ordering::Relaxed) / n)).filter(|x| x.1>0).collect::<Vec<_>>()); } }
    }
}
