//! The event bus.

use heddle::*;

use super::{call_leniently, describe};
use crate::lang::kiwi::value::{Integer, raise};

static SUBSCRIPTION: ClassDef = ClassDef::new("subscription").fields(Subscription::FIELDS).sealed();

#[record(SUBSCRIPTION)]
pub(super) struct Subscription<'v> {
    handler: Value<'v>,
    priority: i64,
    is_once: bool,
}

/// For each pattern, in the order of their first use, a list of its subscriptions in the order that they run.
fn bus<'v>(cx: &Context<'v>) -> Dict<'v> {
    static BUS: Key = Key::new();
    cx.stored_dict(&BUS)
}

fn subscriptions<'v>(cx: &Context<'v>, list: List) -> Vec<Subscription<'v>> {
    cx.spend(list.len(cx));
    cx.pin_all(list.items(cx)).into_iter().filter_map(|item| Subscription::of(cx, item)).collect()
}

fn retain<'v>(cx: &mut Context<'v>, list: List, keeps: impl Fn(&Context<'v>, Subscription<'v>) -> bool) -> Result<()> {
    let all = subscriptions(cx, list);
    list.items_mut(cx).clear();
    all.into_iter().try_for_each(|one| if keeps(cx, one) { list.push(cx, *one) } else { Ok(()) })
}

fn subscribe<'v>(
    cx: &mut Context<'v>,
    pattern: Str<'v>,
    priority: i64,
    handler: Value<'v>,
    is_once: bool,
) -> Result<()> {
    let list = List::from_slot(bus(cx).get_or_insert(cx, *pattern, *List::new(cx, &[]))?);
    let runs_first = |&other: &Value| Subscription::of(cx, other).is_some_and(|other| other.priority(cx) >= priority);
    let place = list.items(cx).partition_point(runs_first);
    list.push(cx, *Subscription::create(cx, &[handler, *cx.int(priority), Value::bool(is_once)]))?;
    cx.spend(list.len(cx) - place);
    list.items_mut(cx)[place..].rotate_right(1);
    Ok(())
}

/// Whether an event fits a pattern, in which `*` stands for any part of one dotted segment.
fn matches(pattern: &str, event: &str) -> bool {
    if !pattern.contains('*') {
        return pattern == event;
    }
    let fits = |(pattern, segment): (&str, &str)| {
        let Some(((first, _), (earlier, last))) = pattern.split_once('*').zip(pattern.rsplit_once('*')) else {
            return pattern == segment;
        };
        let middle = segment.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
        let mut pieces = earlier.split('*').skip(1);
        middle.and_then(|middle| pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
    };
    pattern.split('.').count() == event.split('.').count() && pattern.split('.').zip(event.split('.')).all(fits)
}

/// Runs the handlers of an event, and gives the list of their results. One that throws does not stop the rest.
fn emit<'v>(cx: &mut Context<'v>, event: &str, arguments: &[Value]) -> Result<Value<'v>> {
    let bus = bus(cx);
    cx.spend(bus.len(cx).saturating_mul(event.len()));
    let fits = |pattern| Str::exact(pattern).is_some_and(|pattern| matches(&pattern.text().to_string_lossy(), event));
    let lists: Vec<_> = bus.entries(cx).filter(|&(pattern, _)| fits(pattern)).map(|(_, list)| cx.pin(list)).collect();
    let (results, mut failures) = (List::new(cx, &[]), Vec::new());
    for list in lists.into_iter().map(List::from_slot) {
        let due = subscriptions(cx, list);
        if due.iter().any(|one| one.is_once(cx)) {
            retain(cx, list, |cx, one| !one.is_once(cx))?;
        }
        for handler in due.into_iter().map(|one| one.handler(cx)).collect::<Vec<_>>() {
            match call_leniently(cx, handler, arguments) {
                Ok(result) => results.push(cx, result)?,
                Err(thrown) => failures.push(cx.catch(thrown, &classes::EXCEPTION).map(|error| describe(cx, error).1)?),
            }
        }
    }
    cx.reserve(failures.iter().map(|message| message.text().len()).sum(), 3)?;
    let summary = match failures[..] {
        [] => return Ok(*results),
        [only] => only.to_string(),
        _ => {
            (1..).zip(failures).map(|(number, message)| format!("[{number}] {message}")).collect::<Vec<_>>().join("; ")
        }
    };
    Err(raise(cx, "EventError", format!("Event handler error ({event}): {summary}")))
}

#[natives]
impl Events {
    fn on<'v>(cx: &mut Context<'v>, event: Str<'v>, priority: Integer, handler: Value<'v>) -> Result<()> {
        subscribe(cx, event, priority.0, handler, false)
    }

    fn once<'v>(cx: &mut Context<'v>, event: Str<'v>, priority: Integer, handler: Value<'v>) -> Result<()> {
        subscribe(cx, event, priority.0, handler, true)
    }

    fn off<'v>(cx: &mut Context<'v>, event: Str<'v>, handler: OrNone<Value<'v>>) -> Result<()> {
        let Some(list) = bus(cx).get(cx, *event)? else { return Ok(()) };
        retain(cx, List::from_slot(list), |cx, one| handler.0.is_some_and(|handler| !one.handler(cx).is(handler)))
    }

    fn emit<'v>(cx: &mut Context<'v>, event: Str<'v>, arguments: &[Value<'v>]) -> Result<Value<'v>> {
        emit(cx, &event.text().to_string_lossy(), arguments)
    }
}

#[test]
fn a_star_stays_within_its_segment() {
    let fitting = [("a.*", "a.b"), ("a.*", "a."), ("*.b", "a.b"), ("a*c*e", "abcde"), ("a**", "a"), ("x", "x")];
    assert!(fitting.into_iter().all(|(pattern, event)| matches(pattern, event)));
    let others = [("a.*", "a.b.c"), ("*", "a.b"), ("a*a", "a"), ("a*c*e", "abe"), ("x", "xx")];
    assert!(!others.into_iter().any(|(pattern, event)| matches(pattern, event)));
}
