//! Rust closures as guest functions.
//!
//! Each is a native whose fixed first argument holds the closure, so its calls take the natives' fast case.

use std::cell::RefCell;

use super::convert::{self, for_each_arity};
use super::{FromGuest, Guest, IntoGuest, Rest};
use crate::object::*;

/// A closure that guest code can call, with positional arguments.
///
/// It has up to eight [`FromGuest`] parameters, and returns any [`IntoGuest`] type. An `Option` may be
/// left out, and a [`Rest`] takes all that remain. To call back into the VM it takes a [`Guest`]
/// first, and then has to be `Fn`, since the guest may call it again meanwhile.
///
/// ```
/// # #[cfg(feature = "python")] {
/// use heddle::embed::{Guest, Handle, Rest};
///
/// # let mut vm = heddle::Vm::with(&heddle::lang::python::Python);
/// vm.register("parse", |text: String, radix: Option<u32>| i64::from_str_radix(&text, radix.unwrap_or(10)))?;
/// vm.register("total", |Rest(terms): Rest<i64>| terms.iter().sum::<i64>())?;
/// vm.register("twice", |guest: &mut Guest, function: Handle, start: i64| {
///     let once: i64 = guest.call(&function, (start,))?;
///     guest.call::<i64>(&function, (once,))
/// })?;
/// assert_eq!(vm.eval::<i64>("twice(lambda n: total(n, parse('ff', 16)), 1)")?, 511);
/// # }
/// # Ok::<(), heddle::embed::Error>(())
/// ```
///
/// `Signature` only tells the implementations apart, and is always inferred.
pub trait HostFunction<Signature>: Send + 'static {
    #[doc(hidden)]
    fn erase(self) -> Erased;
}

/// A closure along with its conversions.
pub type Erased = Box<dyn for<'v> Fn(&mut Context<'v>, &mut Given<'_, 'v>) -> Result<Value<'v>> + Send>;

/// The arguments of a host function's call that have not been converted yet.
pub struct Given<'a, 'v> {
    name: &'a str,
    values: &'a [Value<'v>],
    taken: usize,
}

/// A type that a host function's parameter can have.
pub trait Parameter: Sized {
    /// Converts the next argument, or arguments.
    fn take<'v>(cx: &mut Context<'v>, given: &mut Given<'_, 'v>) -> Result<Self>;
}

impl<T: FromGuest> Parameter for T {
    #[inline]
    fn take<'v>(cx: &mut Context<'v>, given: &mut Given<'_, 'v>) -> Result<Self> {
        let value = given.values.get(given.taken).copied().or(T::IS_OPTIONAL.then_some(Value::NONE));
        given.taken += 1;
        let value = value.ok_or_else(|| given.complain(cx, format_args!("is missing argument {}", given.taken)))?;
        T::from_guest(cx, value).map_err(|thrown| given.blame(cx, thrown))
    }
}

impl<T: FromGuest> Parameter for Rest<T> {
    fn take<'v>(cx: &mut Context<'v>, given: &mut Given<'_, 'v>) -> Result<Self> {
        convert::count(cx, given.values.len() * size_of::<T>())?;
        (given.taken..given.values.len()).map(|_| T::take(cx, given)).collect::<Result<_>>().map(Rest)
    }
}

impl<'a, 'v> Given<'a, 'v> {
    /// Changes the name that complaints use.
    pub(super) fn rename(&mut self, name: &'a str) {
        self.name = name;
    }

    /// Takes off the instance or the class that comes first.
    #[inline]
    pub(super) fn receiver(&mut self, cx: &Context) -> Result<Value<'v>> {
        self.values.split_off_first().copied().ok_or_else(|| self.complain(cx, format_args!("needs a receiver")))
    }

    /// Checks that no argument is left over.
    #[inline]
    pub(super) fn finish(&self, cx: &Context) -> Result<()> {
        if self.values.len() <= self.taken { Ok(()) } else { Err(self.refuse_surplus(cx)) }
    }

    #[cold]
    fn refuse_surplus(&self, cx: &Context) -> Thrown {
        self.complain(cx, format_args!("takes at most {} of the {} arguments given", self.taken, self.values.len()))
    }

    #[cold]
    fn complain(&self, cx: &Context, complaint: std::fmt::Arguments) -> Thrown {
        cx.type_error(format!("{}() {complaint}", self.name))
    }

    /// Says which argument a `TypeError` is about.
    #[cold]
    fn blame(&self, cx: &mut Context, thrown: Thrown) -> Thrown {
        match cx.catch(thrown, &classes::TYPE_ERROR) {
            Ok(error) => match error.arguments(cx).items().first().copied().and_then(Str::of) {
                Some(message) => self.complain(cx, format_args!("argument {}: {message}", self.taken)),
                None => cx.reraise(error),
            },
            Err(thrown) => thrown,
        }
    }
}

/// Marks the signature of a closure that takes a [`Guest`].
pub struct CallsBack;

macro_rules! host_function {
    ($($type:ident $argument:ident)*) => {
        impl<Code, R, $($type),*> HostFunction<fn($($type),*) -> R> for Code
        where
            Code: FnMut($($type),*) -> R + Send + 'static,
            R: IntoGuest,
            $($type: Parameter,)*
        {
            fn erase(self) -> Erased {
                let code = RefCell::new(self);
                Box::new(move |cx, given| {
                    $(let $argument = $type::take(cx, given)?;)*
                    given.finish(cx)?;
                    // The closure cannot reach the VM, so nothing calls it again during the borrow.
                    let result = code.borrow_mut()($($argument),*);
                    result.into_guest(cx)
                })
            }
        }

        impl<Code, R, $($type),*> HostFunction<(CallsBack, fn($($type),*) -> R)> for Code
        where
            Code: Fn(&mut Guest, $($type),*) -> R + Send + 'static,
            R: IntoGuest,
            $($type: Parameter,)*
        {
            fn erase(self) -> Erased {
                Box::new(move |cx, given| {
                    $(let $argument = $type::take(cx, given)?;)*
                    given.finish(cx)?;
                    cx.check_depth()?;
                    let result = self(&mut Guest::new(cx), $($argument),*);
                    cx.check_halt().and_then(|()| result.into_guest(cx))
                })
            }
        }
    };
}

host_function!();
for_each_arity!(host_function);

/// It never changes once it is in the heap.
struct Closure {
    name: String,
    code: Erased,
}

impl Opaque for Closure {}

impl Closure {
    #[inline]
    fn of<'v>(value: Value<'v>) -> Option<&'v Self> {
        // SAFETY: nothing outside this file can name the type, and nothing in it borrows one mutably.
        Data::<Self>::of(value).map(|data| unsafe { data.get_frozen() })
    }
}

static DEFINITION: NativeDef = NativeDef {
    signature: &Signature {
        name: "<host>",
        parameters: &[],
        positional: 0,
        required: 0,
        receiver: false,
        rest: true,
        named_rest: false,
    },
    doc: "",
    role: Role::Function,
    intrinsic: None,
    entry: call,
};

fn call<'v>(cx: &mut Context<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
    let split = args.values.split_first().and_then(|(&first, values)| Some((Closure::of(cx.pin(first))?, values)));
    let (closure, values) = split.ok_or_else(|| cx.type_error("a host function cannot be bound again"))?;
    let given = &mut Given { name: &closure.name, values, taken: 0 };
    if !args.names.is_none() {
        return Err(given.complain(cx, format_args!("takes no keyword arguments")));
    }
    cx.embedding.exported = 0;
    (closure.code)(cx, given).map(Step::done)
}

fn owned_native<'v>(cx: &Context<'v>, owner: Value, name: &str, code: Erased) -> Native<'v> {
    Native::new(cx, &DEFINITION, owner).bind(cx, *Data::new(cx, Closure { name: name.to_owned(), code }))
}

/// A function that runs a closure.
pub(super) fn native<'v>(cx: &Context<'v>, name: &str, code: Erased) -> Native<'v> {
    owned_native(cx, Value::NONE, name, code)
}

/// The same as a member of a class, which binds to an instance.
pub(super) fn method<'v>(cx: &Context<'v>, class: Class, name: &str, code: Erased) -> Native<'v> {
    let method = owned_native(cx, *class, name, code);
    method.header().inspect(|header| header.shape.set(ShapeId::NATIVE_METHOD));
    method
}

impl<'v> Native<'v> {
    /// Its name, which for a host's closure is not in its definition.
    pub fn name(self) -> &'v str {
        self.receiver().and_then(Closure::of).map_or(self.definition().signature.name, |closure| &closure.name)
    }

    /// Whether it runs a host's closure. If so, its [receiver](Native::receiver) is not for guest code to see.
    pub fn is_closure(self) -> bool {
        std::ptr::eq(self.definition(), &DEFINITION)
    }
}
