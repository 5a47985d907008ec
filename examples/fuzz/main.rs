//! A seeded fuzzer, which mutates the programs under `tests` and generates bytecode. `docs/extending.md` is the manual.
//!
//! Cases run in a worker process. When one panics, aborts, dies of a signal or hangs, its input is
//! kept, and a new worker goes on from the next seed.

mod corpus;
mod execute;
mod generate;
mod mutate;
mod random;
mod target;

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use std::{env, fs, thread};

use heddle::{Clock, Host, SystemHost};

use self::corpus::Corpus;
use self::target::Target;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: fuzz TARGET CPU-SECONDS [FIRST-SEED], or fuzz FILE";
const FINDS: &str = "target/fuzz";
/// A case has hung if it takes this much processor time, which is far past its time limit.
const PATIENCE: Duration = Duration::from_secs(15);
/// Or if it is still waiting after this many of the watchdog's seconds.
const MAX_WAIT: u32 = 600;

fn main() -> Result<ExitCode> {
    let words: Vec<_> = env::args().skip(1).collect();
    let finds = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [file] => return replay(file.as_ref()).map(|()| ExitCode::SUCCESS),
        ["worker", target, seconds, seed] => return work(Target::named(target)?, seconds.parse()?, seed.parse()?),
        [target, seconds] => supervise(Target::named(target)?, seconds.parse()?, 0)?,
        [target, seconds, seed] => supervise(Target::named(target)?, seconds.parse()?, seed.parse()?)?,
        _ => return Err(USAGE.into()),
    };
    Ok(if finds == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn replay(file: &Path) -> Result<()> {
    let input = fs::read(file)?;
    Target::for_file(file).ok_or(USAGE)?.into_iter().for_each(|target| _ = target.check(&input));
    Ok(())
}

fn input_file(target: Target, label: &str) -> PathBuf {
    Path::new(FINDS).join(format!("{}-{label}.{}", target.name(), target.extension()))
}

/// Returns the number of finds.
fn supervise(target: Target, seconds: f64, first_seed: u64) -> Result<u64> {
    fs::create_dir_all(FINDS)?;
    let (mut seed, mut spent, mut accepted, mut finds) = (first_seed, 0.0, 0, 0);
    while spent < seconds {
        let words = ["worker", target.name(), &(seconds - spent).to_string(), &seed.to_string()].map(str::to_owned);
        let mut worker = Command::new(env::current_exe()?).args(words).stdout(Stdio::piped()).spawn()?;
        let reports = BufReader::new(worker.stdout.take().ok_or("no pipe")?).lines().map_while(|line| line.ok());
        let mut worked = None;
        for report in reports {
            let (event, time) = report.split_once(' ').ok_or("a garbled report")?;
            seed += u64::from(event != "ready");
            accepted += u64::from(event == "accepted");
            worked = Some(time.parse::<f64>()?);
        }
        let status = worker.wait()?;
        spent += worked.ok_or("the worker could not start")?;
        if !status.success() {
            let kept = input_file(target, &seed.to_string());
            fs::rename(input_file(target, "running"), &kept)?;
            eprintln!("{}: {status}\n", kept.display());
            (seed, finds) = (seed + 1, finds + 1);
        }
    }
    let (name, cases) = (target.name(), seed - first_seed);
    println!(
        "{name}: {spent:.1} CPU seconds, {cases} cases from seed {first_seed}, {accepted} accepted, {finds} finds"
    );
    Ok(finds)
}

fn processor_time() -> Duration {
    SystemHost::new().time(Clock::Processor).expect("the system has a clock")
}

/// Reports each case that ends well, on a line of standard output.
fn work(target: Target, seconds: f64, first_seed: u64) -> Result<ExitCode> {
    static SEED: AtomicU64 = AtomicU64::new(0);
    limit_address_space()?;
    let (corpus, running) = (Corpus::read(target)?, input_file(target, "running"));
    thread::spawn(|| watch(&SEED));
    let mut event = "ready";
    for seed in first_seed.. {
        let spent = processor_time().as_secs_f64();
        println!("{event} {spent}");
        if spent >= seconds {
            break;
        }
        SEED.store(seed, Ordering::Relaxed);
        let input = target.input(&corpus, seed);
        fs::write(&running, &input)?;
        event = if target.check(&input) { "accepted" } else { "refused" };
    }
    Ok(ExitCode::SUCCESS)
}

/// Ends the process if it stays too long on one seed.
fn watch(seed: &AtomicU64) {
    loop {
        let (watched, since) = (seed.load(Ordering::Relaxed), processor_time());
        for waited in (0..).take_while(|_| seed.load(Ordering::Relaxed) == watched) {
            if waited > MAX_WAIT || processor_time() - since > PATIENCE {
                eprintln!("the case hangs");
                std::process::exit(1);
            }
            thread::sleep(Duration::from_secs(1));
        }
    }
}

/// Makes a case that ignores its memory limit abort, before it harms the machine.
fn limit_address_space() -> std::io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::As).maximum;
        setrlimit(Resource::As, Rlimit { current: Some(maximum.unwrap_or(u64::MAX).min(2 << 30)), maximum })?;
    }
    Ok(())
}

#[test]
fn a_short_run_finds_nothing() {
    for target in Target::all() {
        let corpus = Corpus::read(target).unwrap();
        let accepted = (0..100).filter(|&seed| target.check(&target.input(&corpus, seed))).count();
        assert!((1..100).contains(&accepted), "{}: {accepted} inputs were accepted", target.name());
    }
}

#[test]
fn earlier_finds_stay_fixed() {
    let finds = fs::read_dir("tests/fuzz").unwrap().map(|entry| entry.unwrap().path());
    let replayed = finds.filter(|file| Target::for_file(file).is_some()).map(|file| replay(&file).unwrap());
    assert_ne!(replayed.count(), 0);
}
