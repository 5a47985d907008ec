//! Functions, calls, generators and exceptions.

use quote::{format_ident, quote as q};

use crate::generate::model::Product::*;
use crate::generate::model::*;

fn call() -> Family {
    let call = q!(call::Call { at, callee, receiver, count, names, reach, is_resumable });
    let find = |finder| q!(#finder(cx, election, #call, cache));
    let intrinsic = |name: &'static str, body: &str| {
        let (which, body) = (format_ident!("{name}"), format_ident!("{body}"));
        Case { name, ..case!(Intrinsic => intrinsic::#body(cx, #call, cache)) }
            .when(q!(intrinsic::find(cx, election, #call, intrinsic::Known::#which, cache)))
    };
    let mut family =
        op("Call", Value, "Calls with the topmost live slots as arguments, after the receiver if that is bound.")
            .operands([
                read("callee"),
                optional("receiver"),
                number("count"),
                constant("names"),
                reach("reach"),
                flag("is_resumable"),
            ])
            .cache(q!(call::Cache), 48)
            .generic(q!(call::generic(cx, #call)))
            .case(
                case!(Same(receiver: Bound) => call::same(at, callee, reach, cache))
                    .when(find(q!(call::find_same)))
                    .transfers(),
            )
            .case(
                case!(Function => call::function(cx, #call, cache))
                    .when(find(q!(call::find_function)))
                    .or_after(&["Same"])
                    .transfers(),
            )
            .case(case!(Adapted => call::adapted(#call, cache)).when(find(q!(call::find_adapted))).transfers())
            .case(case!(Method => call::method(cx, #call, cache)).when(find(q!(call::find_method))).transfers())
            .case(case!(Variadic => variadic::call(cx, #call, cache)).when(find(q!(variadic::find))).transfers())
            .case(case!(Tail => tail::function(cx, #call, cache)).when(find(q!(tail::find))).transfers())
            .case(
                case!(Construct => construct::exact(cx, #call, cache))
                    .when(find(q!(construct::find_exact)))
                    .transfers(),
            )
            .case(
                case!(ConstructAdapted => construct::adapted(cx, #call, cache))
                    .when(find(q!(construct::find_adapted)))
                    .transfers(),
            )
            .case(case!(Allocate => construct::bare(cx, #call, cache)).when(find(q!(construct::find_bare))))
            .case(case!(Exception => construct::exception(cx, #call, cache)).when(find(q!(construct::find_exception))))
            .case(case!(Record => construct::record(cx, #call, cache)).when(find(q!(construct::find_record))))
            .case(intrinsic("Len", "len"))
            .case(intrinsic("Append", "append").only("receiver", Origin::Slot))
            .case(intrinsic("AppendScalar", "append_scalar").only("receiver", Origin::Slot))
            .case(intrinsic("DictGet", "dict_get").only("receiver", Origin::Slot))
            .case(intrinsic("IsInstance", "is_instance"))
            .case(intrinsic("HasInstance", "has_instance"))
            .case(intrinsic("Sqrt", "sqrt"))
            .case(intrinsic("Abs", "abs"))
            .case(intrinsic("Min", "min"))
            .case(intrinsic("Max", "max"))
            .case(intrinsic("Ord", "ord"))
            .case(intrinsic("Range", "range"))
            .case(intrinsic("Type", "class_of"))
            .case(intrinsic("Convert", "convert"))
            .case(intrinsic("Pop", "pop").only("receiver", Origin::Slot))
            .case(
                case!(BuiltIn => construct::built_in(cx, #call, cache))
                    .when(find(q!(construct::find_built_in)))
                    .or_after(&["Convert"])
                    .transfers(),
            )
            .case(
                case!(Callable => native::callable(cx, #call, cache)).when(find(q!(native::find_callable))).transfers(),
            );
    // The only callable constants are helpers.
    family.cases.iter_mut().for_each(|case| case.origins.push(("callee", Origin::Slot)));
    family
        .case(intrinsic("Await", "awaitable").only("callee", Origin::Constant))
        .case(case!(Native => native::call(cx, #call)).when(q!(native::is_native(callee))).transfers())
}

pub fn families() -> Vec<Family> {
    vec![
        op("MakeFunction", Value, "Makes a closure. `captures` lists where its cells are.")
            .operands([optional("defaults"), constant("code"), constant("captures")])
            .generic(q!(closure::generic(cx, at, defaults, Code::assume(code), Bytes::assume(captures))))
            .direct(q!(closure::make(cx, at, defaults, Code::assume(code), Bytes::assume(captures)))),
        call(),
        op("CallSpread", Value, "Calls with a list or tuple of arguments, and a dict of named ones or none.")
            .operands([slot("callee"), slot("positional"), read("named"), reach("reach"), flag("is_resumable")])
            .generic(q!(call::spread(cx, callee, positional, named, is_resumable)))
            .case(case!(Function(callee: Function, positional: Tuple) => variadic::spread(cx, at, reach, callee, positional, named))
                .when(q!(!is_resumable && !at.is_tail_call() && variadic::is_exact(cx, callee, positional, named))).transfers()),
        op("Return", Nothing, "Ends a call.").operands([read("value")]).control(q!(call::leave(at, value))).typed(),
        op("ReturnAfterTail", Nothing, "`Return`, which lets the call before it replace the frame.")
            .operands([slot("value")])
            .control(q!(call::leave(at, value))),
        op("Answer", Nothing, "Ends a call of a special method, and concludes the site that made it.")
            .operands([read("value")])
            .control(q!(special::answer(cx, at, value))),
        op("CheckNone", Nothing, "Raises unless an initializer's result is none.")
            .operands([slot("value")])
            .generic(q!(Err::<(), _>(cx.initializer_returned(value))))
            .direct(q!(value.is_none().then_some(()).ok_or(Bail::Slow))),
        op("MakeGenerator", Value, "Moves the parameters into a new generator, and returns that.")
            .operands([number("parameters"), number("slots"), constant("needs_closing"), number("shape")])
            .control(q!(generator::make(cx, at, ShapeId(shape as u32), parameters, slots, needs_closing))),
        op("Yield", Value, "Saves the live slots in the generator and leaves. The outcome is what is sent.")
            .operands([read("value"), number("live")])
            .control(q!(generator::suspend(cx, at, value, live)))
            .typed(),
        op("Finish", Nothing, "Ends a generator.")
            .operands([read("value")])
            .control(q!(generator::finish(cx, at, value))),
        op("Raise", Nothing, "Raises an exception, or an instance of an exception class.")
            .operands([slot("value")])
            .generic(q!(exception::raise(cx, value))),
        op("Reraise", Nothing, "Lets a caught exception go on.")
            .operands([slot("value")])
            .generic(q!(exception::reraise(cx, value))),
        op("Matches", Truth, "Whether an `except` clause takes an exception.")
            .operands([slot("exception"), slot("classes")])
            .generic(q!(cx.matches_exception(exception, classes)))
            .case(
                case!(Same => exception::is_of(cx, exception, classes, cache))
                    .when(q!(exception::find_class(cx, election, exception, classes, cache))),
            )
            .cache(q!(exception::Cache), 16),
        op("NoteHandling", Nothing, "Notes that a frame which is handling an exception is running again.")
            .direct(q!(cx.engine.note_handling(frame))),
    ]
}
