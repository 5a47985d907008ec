//! Takes turns between the main program and its tasks.
//!
//! The main program is no task of the core's. Whenever it waits or gives way, it resumes the others
//! from where it stands, until its own turn comes. Any other task just suspends.
//!
//! Invariant: each task that has not ended is the current one, or in `ready`, or in `parked`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use foldhash::HashMap;

use super::*;

pub(super) type Id = i64;

/// Kiwi numbers its first task 2.
const MAIN: Id = 1;
/// The fuel after which a turn ends. Upstream's tasks are threads, so a program may spin while it waits for one.
const TURN_FUEL: u64 = 50_000;
/// How long the host sleeps before the limits are checked again.
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

/// For each task that has ended and has not been awaited, its result or its exception.
static OUTCOMES: Key = Key::new();

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Event {
    Ended(Id),
    AnyEnded,
    /// The channel with this identity has an item.
    Readable(u64),
    /// It has room.
    Writable(u64),
}

#[derive(PartialEq, Eq)]
pub(super) enum Woken {
    InTurn,
    /// The main program would wait for ever.
    Never,
}

struct Job {
    task: Task,
    is_daemon: bool,
}

/// An event, and a ticket that orders those who wait for it.
type Place = (Event, u64);

pub(super) struct Scheduler {
    jobs: BTreeMap<Id, Job>,
    daemons: usize,
    last_id: Id,
    /// Nobody, between turns.
    current: Option<Id>,
    /// The fuel that will have been used when the current turn ends.
    turn_end: u64,
    ready: VecDeque<Id>,
    /// Where each waiting task is in `waiting` and in `alarms`.
    parked: HashMap<Id, (Option<Place>, Option<Duration>)>,
    waiting: BTreeMap<Place, Id>,
    tickets: u64,
    alarms: BTreeSet<(Duration, Id)>,
}

impl Default for Scheduler {
    fn default() -> Self {
        Self {
            jobs: BTreeMap::new(),
            daemons: 0,
            last_id: MAIN,
            current: Some(MAIN),
            turn_end: 0,
            ready: VecDeque::new(),
            parked: HashMap::default(),
            waiting: BTreeMap::new(),
            tickets: 0,
            alarms: BTreeSet::new(),
        }
    }
}

impl Scheduler {
    pub fn running(&self) -> impl Iterator<Item = Id> {
        self.jobs.keys().copied()
    }

    pub fn is_running(&self, id: Id) -> bool {
        self.jobs.contains_key(&id)
    }

    /// Whether any task but the current one has not ended.
    pub fn has_others(&self) -> bool {
        self.running().any(|id| Some(id) != self.current)
    }

    pub fn keeps_program_alive(&self) -> bool {
        self.jobs.len() > self.daemons
    }

    /// Wakes the task that has waited longest for an event, and tells whether there was one.
    pub fn wake_one(&mut self, event: Event) -> bool {
        let first = self.waiting.range((event, 0)..=(event, u64::MAX)).next().map(|(_, &id)| id);
        first.inspect(|&id| self.wake(id)).is_some()
    }

    pub fn wake_all(&mut self, event: Event) {
        while self.wake_one(event) {}
    }

    fn wake(&mut self, id: Id) {
        self.unpark(id);
        self.ready.push_back(id);
    }

    fn park(&mut self, id: Id, event: Option<Event>, deadline: Option<Duration>) {
        self.tickets += 1;
        let place = event.map(|event| (event, self.tickets));
        self.waiting.extend(place.map(|place| (place, id)));
        self.alarms.extend(deadline.map(|deadline| (deadline, id)));
        self.parked.insert(id, (place, deadline));
    }

    fn unpark(&mut self, id: Id) {
        let (place, deadline) = self.parked.remove(&id).unwrap_or_default();
        if let Some(place) = place {
            self.waiting.remove(&place);
        }
        if let Some(deadline) = deadline {
            self.alarms.remove(&(deadline, id));
        }
    }

    fn end(&mut self, id: Id) {
        self.unpark(id);
        self.daemons -= usize::from(self.jobs.remove(&id).is_some_and(|job| job.is_daemon));
        self.wake_all(Event::Ended(id));
        self.wake_all(Event::AnyEnded);
    }
}

pub(super) fn now(cx: &mut Context) -> Result<Duration> {
    calendar::read_clock(cx, Clock::Monotonic)
}

pub(super) fn start(cx: &mut Context, callee: Value, args: &[Value], is_daemon: bool) -> Id {
    if !any_is_running(cx) {
        begin_turn(cx, MAIN);
        cx.set_time_slice(Some(end_long_turn));
    }
    let task = cx.spawn(callee, args);
    let scheduler = cx.state::<Scheduler>();
    scheduler.last_id += 1;
    scheduler.jobs.insert(scheduler.last_id, Job { task, is_daemon });
    scheduler.daemons += usize::from(is_daemon);
    scheduler.ready.push_back(scheduler.last_id);
    scheduler.last_id
}

/// Stops the current task until an event or a deadline comes.
pub(super) fn wait(cx: &mut Context, event: Option<Event>, deadline: Option<Duration>) -> Result<Woken> {
    let scheduler = cx.state::<Scheduler>();
    let id = scheduler.current.expect("no guest code runs between turns");
    scheduler.park(id, event, deadline);
    end_turn(cx, id)
}

/// Lets each task that is ready have a turn.
pub(super) fn give_way(cx: &mut Context) -> Result<()> {
    let Some(id) = cx.state::<Scheduler>().current else { return Ok(()) };
    ring_alarms(cx)?;
    cx.state::<Scheduler>().ready.push_back(id);
    end_turn(cx, id).map(drop)
}

fn end_long_turn(cx: &mut Context) -> Result<()> {
    if cx.fuel_used() < cx.state::<Scheduler>().turn_end { Ok(()) } else { give_way(cx) }
}

fn begin_turn(cx: &mut Context, id: Id) {
    let turn_end = cx.fuel_used() + TURN_FUEL;
    let scheduler = cx.state::<Scheduler>();
    (scheduler.current, scheduler.turn_end) = (Some(id), turn_end);
}

fn end_turn(cx: &mut Context, id: Id) -> Result<Woken> {
    cx.state::<Scheduler>().current = None;
    if id != MAIN {
        return cx.suspend(Value::NONE).map(|_| Woken::InTurn);
    }
    let woken = run_others(cx);
    if !matches!(woken, Ok(Woken::InTurn)) {
        let scheduler = cx.state::<Scheduler>();
        scheduler.unpark(MAIN);
        scheduler.ready.retain(|&id| id != MAIN);
    }
    begin_turn(cx, MAIN);
    woken
}

fn run_others(cx: &mut Context) -> Result<Woken> {
    loop {
        let next_alarm = ring_alarms(cx)?;
        match (cx.state::<Scheduler>().ready.pop_front(), next_alarm) {
            (Some(MAIN), _) => return Ok(Woken::InTurn),
            (Some(id), _) => cx.scope(|cx| take_turn(cx, id))?,
            (None, Some(delay)) => {
                runtime::flush(cx)?;
                cx.host().sleep(delay.min(LONGEST_SLEEP)).or_fail_to(cx, "sleep")?;
                cx.check_time_or_pause()?;
            }
            (None, None) => return Ok(Woken::Never),
        }
    }
}

/// Wakes the tasks whose deadlines have passed, and gives the time until the next.
fn ring_alarms(cx: &mut Context) -> Result<Option<Duration>> {
    if cx.state::<Scheduler>().alarms.is_empty() {
        return Ok(None);
    }
    let now = now(cx)?;
    let scheduler = cx.state::<Scheduler>();
    while let Some(&(deadline, id)) = scheduler.alarms.first() {
        if deadline > now {
            return Ok(Some(deadline - now));
        }
        scheduler.wake(id);
    }
    Ok(None)
}

/// An error ends only its task. A halt or an interrupt goes on to the main program.
fn take_turn(cx: &mut Context, id: Id) -> Result<()> {
    let Some(task) = cx.state::<Scheduler>().jobs.get(&id).map(|job| job.task) else { return Ok(()) };
    begin_turn(cx, id);
    let ending = match cx.resume(task, Value::NONE) {
        Ok(Resumed::Suspended(_)) => return Ok(()),
        Ok(Resumed::Finished(result)) => Ok(result),
        Err(thrown) => cx.catch(thrown, &classes::EXCEPTION).map(|error| *error),
    };
    let scheduler = cx.state::<Scheduler>();
    scheduler.current = None;
    scheduler.end(id);
    if !any_is_running(cx) {
        cx.set_time_slice(None);
    }
    let (outcomes, key) = (outcomes(cx), cx.int(id));
    outcomes.insert(cx, *key, ending?)
}

fn outcomes<'v>(cx: &Context<'v>) -> Dict<'v> {
    cx.stored(&OUTCOMES).and_then(Dict::exact).unwrap_or_else(|| {
        let outcomes = Dict::new(cx);
        cx.store(&OUTCOMES, *outcomes);
        outcomes
    })
}

type Outcome<'v> = std::result::Result<Value<'v>, Exception<'v>>;

/// Kiwi code never holds an exception, so one cannot be a result.
fn as_outcome<'v>(cx: &Context<'v>, ending: Option<Value<'v>>) -> Option<Outcome<'v>> {
    ending.map(|ending| Exception::of(cx, ending).map_or(Ok(ending), Err))
}

pub(super) fn outcome<'v>(cx: &mut Context<'v>, id: Id) -> Result<Option<Outcome<'v>>> {
    outcomes(cx).get(cx, *cx.int(id)).map(|ending| as_outcome(cx, ending))
}

pub(super) fn take_outcome<'v>(cx: &mut Context<'v>, id: Id) -> Result<Option<Outcome<'v>>> {
    outcomes(cx).remove(cx, *cx.int(id)).map(|ending| as_outcome(cx, ending))
}
