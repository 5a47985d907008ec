//! One thread serves hundreds of scripts, each paused while it waits: `cargo run --example async_host`.
//!
//! Only [`serve`] concerns Heddle. The rest stands in for an executor such as Tokio, whose `spawn` takes it as it is.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};
use std::time::{Duration, Instant};

use heddle::embed::{Await, Progress, Result};
use heddle::lang::python::Python;
use heddle::{Halt, Limits, Vm};

const SCRIPTS: usize = 200;
const LATENCY: Duration = Duration::from_millis(100);
/// A script lets the others run after this much fuel, and gets this many turns.
const SLICE: u64 = 10_000;
const TURNS: usize = 20;

/// Runs one script in a VM of its own. To the script, `stock_of` is a plain function.
async fn serve(source: String, timer: Timer) -> Result<String> {
    let mut vm = Vm::with(&Python);
    vm.set_limits(Limits { fuel: Some(SLICE), memory: Some(8 << 20), time: None });
    let service = timer.clone();
    vm.register("stock_of", move |item: String| {
        let reply = service.sleep(LATENCY);
        Await(async move {
            reply.await;
            item.len()
        })
    })?;

    let mut run = vm.start(move |guest| guest.eval(&source))?;
    for _ in 0..TURNS {
        match vm.resume_async(&mut run).await? {
            Progress::Done(answer) => return Ok(answer),
            Progress::Limit(Halt::Fuel) => timer.sleep(Duration::ZERO).await,
            _ => break,
        }
    }
    Ok("dropped".to_owned())
}

/// Public, so that the tests can run it.
pub fn main() -> Result<()> {
    let (timer, start) = (Timer::default(), Instant::now());
    let script = |number| match number % 50 {
        0 => "while True: pass".to_owned(),
        _ => "' '.join(sorted(['cotton', 'silk', 'linen'], key=stock_of))".to_owned(),
    };
    let answers = timer.run_all((0..SCRIPTS).map(|number| serve(script(number), timer.clone())).collect());
    let answers = answers.into_iter().collect::<Result<Vec<_>>>()?;

    let count = |expected| answers.iter().filter(|answer| *answer == expected).count();
    let (sorted, dropped) = (count("silk linen cotton"), count("dropped"));
    assert_eq!((sorted, dropped), (SCRIPTS - 4, 4));
    println!("{sorted} scripts each waited {:?}, and {dropped} were dropped, in {:.2?}", 3 * LATENCY, start.elapsed());
    Ok(())
}

/// The wakers of the futures that are asleep, by when they wake.
#[derive(Clone, Default)]
struct Timer(Arc<Mutex<BTreeMap<Instant, Vec<Waker>>>>);

/// Queues a future, by its number, to be polled.
struct Requeue(usize, Sender<usize>);

impl Wake for Requeue {
    fn wake(self: Arc<Self>) {
        _ = self.1.send(self.0);
    }
}

impl Timer {
    fn sleep(&self, duration: Duration) -> impl Future<Output = ()> + Send + use<> {
        let mut alarm = Some((self.clone(), Instant::now() + duration));
        poll_fn(move |context| {
            let Some((timer, end)) = alarm.take() else { return Poll::Ready(()) };
            timer.0.lock().unwrap().entry(end).or_default().push(context.waker().clone());
            Poll::Pending
        })
    }

    fn run_all<F: Future + Send>(&self, futures: Vec<F>) -> Vec<F::Output> {
        let (queue, ready) = channel();
        let wakers: Vec<Waker> =
            (0..futures.len()).map(|number| Arc::new(Requeue(number, queue.clone())).into()).collect();
        let (mut futures, mut outputs): (Vec<_>, _) = (futures.into_iter().map(Box::pin).collect(), Vec::new());
        wakers.iter().for_each(Waker::wake_by_ref);
        loop {
            for number in ready.try_iter() {
                if let Poll::Ready(output) = futures[number].as_mut().poll(&mut Context::from_waker(&wakers[number])) {
                    outputs.push(output);
                }
            }
            let Some((end, sleepers)) = self.0.lock().unwrap().pop_first() else { return outputs };
            std::thread::sleep(end.saturating_duration_since(Instant::now()));
            sleepers.into_iter().for_each(Waker::wake);
        }
    }
}
