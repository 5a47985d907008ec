//! The queue behind a `Channel` or a `Mutex`.

use super::*;

static QUEUE: ClassDef = ClassDef::new("ChannelQueue").fields(Queue::FIELDS).sealed();

/// Two stacks make the queue: items are pushed on one, and popped from the other.
#[record(QUEUE)]
struct Queue<'v> {
    incoming: List<'v>,
    outgoing: List<'v>,
    /// Zero for no bound.
    capacity: usize,
    is_closed: bool,
}

impl<'v> Queue<'v> {
    fn is_full(self, cx: &Context<'v>) -> bool {
        (1..=self.incoming(cx).len(cx) + self.outgoing(cx).len(cx)).contains(&self.capacity(cx))
    }

    fn take(self, cx: &mut Context<'v>) -> Option<Value<'v>> {
        let (incoming, mut outgoing) = (self.incoming(cx), self.outgoing(cx));
        if outgoing.len(cx) == 0 {
            incoming.items_mut(cx).reverse();
            self.set_incoming(cx, outgoing);
            self.set_outgoing(cx, incoming);
            outgoing = incoming;
        }
        let item = outgoing.remove(cx, outgoing.len(cx).checked_sub(1)?);
        cx.state::<Scheduler>().wake_one(Event::Writable(self.bits()));
        item
    }
}

#[natives]
impl Channels {
    fn _queue<'v>(cx: &mut Context<'v>, capacity: Integer) -> Queue<'v> {
        let capacity = usize::try_from(capacity.0).unwrap_or(0);
        Queue::create(cx, &[*List::new(cx, &[]), *List::new(cx, &[]), capacity.into_value(cx)])
    }

    /// Tells whether there was room before the timeout. A negative timeout is none.
    fn _send<'v>(cx: &mut Context<'v>, queue: Queue<'v>, item: Value, timeout_ms: OrNone<Integer>) -> Result<bool> {
        let mut deadline = None;
        while queue.is_full(cx) && !queue.is_closed(cx) {
            if let Some(timeout) = timeout_ms.0.filter(|timeout| timeout.0 >= 0) {
                let now = scheduler::now(cx)?;
                if now >= *deadline.get_or_insert(now.saturating_add(milliseconds(timeout))) {
                    return scheduler::give_way(cx).map(|()| false);
                }
            }
            wait_on(cx, Event::Writable(queue.bits()), deadline)?;
        }
        if queue.is_closed(cx) {
            return Err(invalid_operation(cx, "Send on a closed channel."));
        }
        queue.incoming(cx).push(cx, item)?;
        cx.state::<Scheduler>().wake_one(Event::Readable(queue.bits()));
        Ok(true)
    }

    /// Gives null once the queue is closed and empty.
    fn _receive<'v>(cx: &mut Context<'v>, queue: Queue<'v>) -> Result<Option<Value<'v>>> {
        loop {
            match queue.take(cx) {
                None if !queue.is_closed(cx) => wait_on(cx, Event::Readable(queue.bits()), None)?,
                item => return Ok(item),
            }
        }
    }

    fn _try_receive<'v>(cx: &mut Context<'v>, queue: Queue<'v>) -> Result<List<'v>> {
        let item = queue.take(cx);
        if item.is_none() {
            scheduler::give_way(cx)?;
        }
        Ok(List::new(cx, &[Value::bool(item.is_some()), item.unwrap_or(Value::NONE)]))
    }

    fn _close<'v>(cx: &mut Context<'v>, queue: Queue<'v>) {
        queue.set_is_closed(cx, true);
        let scheduler = cx.state::<Scheduler>();
        scheduler.wake_all(Event::Readable(queue.bits()));
        scheduler.wake_all(Event::Writable(queue.bits()));
    }

    fn _is_closed<'v>(cx: &mut Context<'v>, queue: Queue<'v>) -> bool {
        queue.is_closed(cx)
    }
}
