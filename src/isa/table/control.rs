//! Safepoints, continuations, and the dynamic chain.

use quote::quote as q;

use crate::generate::model::Product::*;
use crate::generate::model::*;

pub fn families() -> Vec<Family> {
    vec![
        op("Poll", Nothing, "A safepoint in long, straight code. It uses no fuel.")
            .generic(q!(cx.safepoint()))
            .direct(q!((!cx.heap.countdown.is_spent()).then_some(()).ok_or(Bail::Slow))),
        op("Capture", Item, "Copies the frames out to a prompt. Each resumption of the copy jumps.")
            .operands([slot("tag")])
            .control(q!(control::capture(cx, at, tag))),
        op("Abort", Nothing, "Escapes to a prompt.")
            .operands([slot("tag"), slot("value")])
            .control(q!(control::abort(cx, at, tag, value))),
        op("LeavePrompt", Value, "Gives a value, or in the outermost frame of a continuation returns it.")
            .operands([slot("tag"), slot("value")])
            .control(q!(control::leave_prompt(at, tag, value))),
        op("EnterMark", Nothing, "Puts a mark on the dynamic chain.")
            .operands([slot("mark")])
            .generic(q!(control::enter_mark(cx, mark)))
            .direct(q!(control::enter_mark_in_place(cx, mark))),
        op("LeaveMark", Nothing, "Takes the last mark off the dynamic chain.").direct(q!(_ = cx.engine.marks.pop())),
        op("Publish", Nothing, "Writes a variable to the home that a frame shares with its copies.")
            .operands([slot("home"), slot("value"), number("index")])
            .direct(q!(control::publish(cx, List::assume(home), index, value))),
        op("Refresh", Nothing, "Reads all shared variables from that home.")
            .operands([slot("home"), constant("places")])
            .direct(q!(control::refresh(cx, frame, List::assume(home), Bytes::assume(places)))),
        op("CheckOwner", Nothing, "Raises in a copy of a generator's frame, which cannot yield or finish.")
            .generic(q!(control::not_owner(cx)))
            .direct(q!(Generator::exact(frame.locals().get(0)).map(drop).ok_or(Bail::Slow))),
    ]
}
