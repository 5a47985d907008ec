//! The functions of `sys`.

use heddle::*;

use crate::lang::python::errors::{SYSTEM_EXIT, exception_triple, raise_new};
use crate::lang::python::numbers::{LEAST_DIGIT_LIMIT, digit_limit};
use crate::lang::python::objects::new_frame;

/// What `sys` remembers for one VM.
#[derive(Default)]
pub(crate) struct Settings {
    pub is_finalizing: bool,
    switch_interval: Option<f64>,
}

/// Raises `SystemExit`.
pub(crate) fn request_exit(cx: &mut Context, code: Option<Value>) -> Thrown {
    let code = code.and_then(Value::some);
    raise_new(cx, &SYSTEM_EXIT, code.and_then(Tuple::exact).map_or(code.as_slice(), Tuple::items))
}

fn refuse_tracing(cx: &Context, name: &str, function: Value) -> Result<()> {
    let refusal = || cx.error(&classes::NOT_IMPLEMENTED_ERROR, format!("sys.{name} is not supported by Heddle"));
    if function.is_none() { Ok(()) } else { Err(refusal()) }
}

fn audit_hooks<'v>(cx: &Context<'v>) -> List<'v> {
    static HOOKS: Key = Key::new();
    let hooks = cx.stored(&HOOKS).map_or_else(|| List::new(cx, &[]), List::from_slot);
    cx.store(&HOOKS, *hooks);
    hooks
}

#[natives]
impl Functions {
    /// Ends the program by raising SystemExit.
    fn exit<'v>(cx: &mut Context<'v>, status: Option<Value<'v>>) -> Result<()> {
        Err(request_exit(cx, status))
    }

    /// Returns the exception that is being handled, or None.
    fn exception<'v>(cx: &mut Context<'v>) -> Option<Exception<'v>> {
        cx.handled_exception()
    }

    /// Returns the class, the value and the traceback of the exception that is being handled.
    fn exc_info<'v>(cx: &mut Context<'v>) -> Tuple<'v> {
        let handled = cx.handled_exception();
        Tuple::new(cx, &handled.map_or([Value::NONE; 3], |exception| exception_triple(cx, exception)))
    }

    /// Returns how many calls may be under way.
    fn getrecursionlimit(cx: &Context) -> u32 {
        cx.recursion_limit()
    }

    /// Sets how many calls may be under way.
    fn setrecursionlimit(cx: &mut Context, limit: i64) -> Result<()> {
        match i32::try_from(limit) {
            Ok(limit @ 1..) => cx.set_recursion_limit(limit.unsigned_abs()),
            Ok(_) => Err(cx.value_error("recursion limit must be greater or equal than 1")),
            Err(_) => Err(cx.error(&classes::OVERFLOW_ERROR, "Python int too large to convert to C int")),
        }
    }

    /// Returns the most digits that an int may have in decimal text. Zero means any number.
    fn get_int_max_str_digits(cx: &mut Context) -> usize {
        *digit_limit(cx)
    }

    /// Sets the most digits that an int may have in decimal text.
    fn set_int_max_str_digits(cx: &mut Context, #[named] maxdigits: i64) -> Result<()> {
        if maxdigits != 0 && maxdigits < LEAST_DIGIT_LIMIT as i64 {
            return Err(cx.value_error(format!("maxdigits must be >= {LEAST_DIGIT_LIMIT} or 0 for unlimited")));
        }
        *digit_limit(cx) = maxdigits.try_into().unwrap_or(usize::MAX);
        Ok(())
    }

    /// Returns the one shared string with this text.
    fn intern<'v>(cx: &Context<'v>, string: Original<'v, Str<'v>>) -> Result<Name<'v>> {
        let refusal = || cx.type_error("can't intern subclass of string");
        Str::exact(string.1).map(|string| cx.intern(string)).ok_or_else(refusal)
    }

    /// Returns about how many bytes an object takes, without those that it refers to.
    fn getsizeof<'v>(
        cx: &mut Context<'v>,
        #[named] object: Value<'v>,
        #[named] default: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        let size = match cx.class_of(object).lookup(cx, cx.name("__sizeof__")) {
            Some(method) => cx.start_member(method, object, Args::new(&[])).and_then(|step| cx.finish(step)),
            None => Err(cx.type_error(format!("Type {} doesn't define __sizeof__", cx.type_name(object)))),
        };
        let size = size.and_then(|size| match Int::of(size) {
            Some(size) if size.is_negative() => Err(cx.value_error("__sizeof__() should return >= 0")),
            Some(size) => Ok(*size),
            None => Err(cx.type_error("an integer is required")),
        });
        match default {
            Some(default) => Ok(cx.tolerate(size, &classes::TYPE_ERROR)?.unwrap_or(default)),
            None => size,
        }
    }

    /// Returns the frame of the call that lies this far below the current one.
    fn _getframe<'v>(cx: &mut Context<'v>, depth: Option<i64>) -> Result<Value<'v>> {
        let (calls, depth) = (cx.callers(), depth.unwrap_or(0).try_into().unwrap_or(0));
        cx.spend(calls.len() * 64);
        let frame = calls.into_iter().skip(depth).rev().fold(Value::NONE, |back, call| new_frame(cx, call, back));
        frame.some().ok_or_else(|| cx.value_error("call stack is not deep enough"))
    }

    /// Returns the name of the module of the call that lies this far below the current one.
    fn _getframemodulename<'v>(cx: &Context<'v>, #[named] depth: Option<i64>) -> Option<Value<'v>> {
        let call = cx.caller(depth.unwrap_or(0).try_into().unwrap_or(0))?;
        call.function.code(cx).globals().get_str(cx, "__name__")
    }

    /// Returns the encoding that str.encode uses by default.
    fn getdefaultencoding() -> &'static str {
        "utf-8"
    }

    /// Returns the encoding of file names.
    fn getfilesystemencoding() -> &'static str {
        "utf-8"
    }

    /// Returns the error handler for file names.
    fn getfilesystemencodeerrors() -> &'static str {
        "surrogateescape"
    }

    /// Returns whether the program has ended and its finalizers are running.
    fn is_finalizing(cx: &mut Context) -> bool {
        cx.state::<Settings>().is_finalizing
    }

    /// Returns the interval that was set. There are no threads to switch between.
    fn getswitchinterval(cx: &mut Context) -> f64 {
        cx.state::<Settings>().switch_interval.unwrap_or(0.005)
    }

    /// Sets the interval that getswitchinterval returns.
    fn setswitchinterval(cx: &mut Context, interval: f64) -> Result<()> {
        if interval <= 0.0 {
            return Err(cx.value_error("switch interval must be strictly positive"));
        }
        cx.state::<Settings>().switch_interval = Some(interval);
        Ok(())
    }

    /// Returns None, since no trace function can be set.
    fn gettrace() {}

    /// Accepts only None.
    fn settrace<'v>(cx: &Context<'v>, function: Value<'v>) -> Result<()> {
        refuse_tracing(cx, "settrace", function)
    }

    /// Returns None, since no profile function can be set.
    fn getprofile() {}

    /// Accepts only None.
    fn setprofile<'v>(cx: &Context<'v>, function: Value<'v>) -> Result<()> {
        refuse_tracing(cx, "setprofile", function)
    }

    /// Adds a function for sys.audit to call. The runtime raises no events of its own.
    fn addaudithook<'v>(cx: &mut Context<'v>, #[named] hook: Value<'v>) -> Result<()> {
        audit_hooks(cx).push(cx, hook)
    }

    /// Passes an event and its arguments to each audit hook.
    fn audit<'v>(cx: &mut Context<'v>, event: Str<'v>, arguments: &[Value<'v>]) -> Result<()> {
        let arguments = Tuple::new(cx, arguments);
        cx.for_each(*audit_hooks(cx), |cx, hook| cx.call(hook, &[*event, *arguments]).map(drop))
    }
}
