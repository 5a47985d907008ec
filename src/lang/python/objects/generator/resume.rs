//! Throwing into a generator or any other iterator, and closing one.

use heddle::bytecode::FunctionKind;
use heddle::*;

use super::super::support::{find, get, runtime_error};

/// Carries the arguments of `throw`, as they were given, through the generators that are delegating
/// to an iterator of another kind. Each catches it at once, so guest code never sees it.
static FORWARDED: ClassDef = ClassDef::new("forwarded_throw").extends(&classes::BASE_EXCEPTION).sealed();

/// A [`FORWARDED`] exception, if it is for a `throw` method to make sense of the arguments.
pub fn forwarded<'v>(cx: &mut Context<'v>, generator: Generator, arguments: &[Value]) -> Result<Option<Exception<'v>>> {
    let is_exit = Class::exact(arguments[0]).is_some_and(|class| class.extends(cx, &classes::GENERATOR_EXIT));
    if is_exit || Exception::of(cx, arguments[0]).is_some() {
        return Ok(None);
    }
    let chain = std::iter::successors(generator.delegate(cx), |&outer| Generator::exact(outer)?.delegate(cx));
    let Some(innermost) = chain.last().filter(|&innermost| Generator::exact(innermost).is_none()) else {
        return Ok(None);
    };
    Ok(find(cx, innermost, "throw")?.map(|_| Exception::new(cx, &FORWARDED, arguments)))
}

/// The exception that the arguments of `throw` stand for.
pub fn exception_to_throw<'v>(
    cx: &mut Context<'v>,
    kind: Value<'v>,
    value: OrNone<Value<'v>>,
    traceback: OrNone<Value<'v>>,
) -> Result<Exception<'v>> {
    let refusal = || cx.type_error("throw() third argument must be a traceback object");
    let traceback = traceback.0.map(|traceback| Traceback::of(cx, traceback).ok_or_else(refusal)).transpose()?;
    let class = Class::exact(kind).filter(|class| class.extends(cx, &classes::BASE_EXCEPTION));
    let exception = match (class, value.0) {
        (Some(class), Some(value)) if cx.is_instance(value, class) => value,
        (Some(_), value) => cx.call(kind, value.and_then(Tuple::of).map_or(value.as_slice(), Tuple::items))?,
        (None, Some(_)) if Exception::of(cx, kind).is_some() => {
            return Err(cx.type_error("instance exception may not have a separate value"));
        }
        (None, _) => kind,
    };
    let Some(exception) = Exception::of(cx, exception) else {
        let found = cx.type_name(exception);
        return Err(
            cx.type_error(format!("exceptions must be classes or instances deriving from BaseException, not {found}"))
        );
    };
    traceback.inspect(|&traceback| exception.set_traceback(cx, traceback));
    Ok(exception)
}

pub fn generator_exit<'v>(cx: &Context<'v>) -> Exception<'v> {
    Exception::new(cx, &classes::GENERATOR_EXIT, &[])
}

/// Turns the end of an iterator into the `StopIteration` that a method reports it by.
pub fn or_stop<'v>(cx: &mut Context<'v>, step: Result<Step<'v>>) -> Result<Step<'v>> {
    step.then(cx, &[], |cx, item, _| cx.item_or_stop(item?).map(Step::done))
}

/// Throws into a generator, or into an iterator that has `throw`. It ends as `Context::start_send` does.
pub fn start_throw<'v>(cx: &mut Context<'v>, iterator: Value, exception: Exception) -> Result<Step<'v>> {
    if let Some(generator) = Generator::exact(iterator) {
        if generator.flavor() == FunctionKind::Coroutine && generator.state(cx) == GeneratorState::Finished {
            return Err(runtime_error(cx, "cannot reuse already awaited coroutine"));
        }
        return generator.start_throw(cx, exception);
    }
    let (throw, arguments) = match cx.is_a(*exception, &FORWARDED) {
        true => (get(cx, iterator, "throw")?, exception.arguments(cx).items()),
        false => {
            (find(cx, iterator, "throw")?.ok_or_else(|| cx.reraise(exception))?, std::slice::from_ref(&*exception))
        }
    };
    cx.start_call(throw, Args::new(arguments)).then(cx, &[], |cx, outcome, _| cx.item_or_end(outcome).map(Step::done))
}

/// Closes a generator, and gives what it returns.
pub fn start_close<'v>(cx: &mut Context<'v>, generator: Generator) -> Result<Step<'v>> {
    if let GeneratorState::Created | GeneratorState::Finished = generator.state(cx) {
        generator.abandon(cx);
        return Ok(Step::done(Value::NONE));
    }
    generator.start_throw(cx, generator_exit(cx)).then(cx, &[*generator], |cx, outcome, [generator, ..]| {
        match cx.tolerate(outcome, &classes::GENERATOR_EXIT)?.map(Value::bound) {
            None => Ok(Step::done(Value::NONE)),
            Some(None) => Ok(Step::done(cx.take_returned())),
            Some(Some(_)) => {
                Err(runtime_error(cx, format!("{} ignored GeneratorExit", Generator::from_slot(generator).noun())))
            }
        }
    })
}

/// Closes a generator, or an iterator that has `close`.
pub fn start_close_any<'v>(cx: &mut Context<'v>, iterator: Value) -> Result<Step<'v>> {
    match Generator::exact(iterator) {
        Some(generator) => start_close(cx, generator),
        None => find(cx, iterator, "close")?
            .map_or(Ok(Step::done(Value::NONE)), |close| cx.start_call(close, Args::new(&[]))),
    }
}
