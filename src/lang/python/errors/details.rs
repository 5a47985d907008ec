//! The exceptions that add a field or two to `BaseException`.

use heddle::*;

use super::base::{initialize, keep_arguments, plain_message, reduce};
use super::{IMPORT_ERROR, SYSTEM_EXIT};
use crate::lang::python::text::repr;

#[natives]
impl StopIterationMembers {
    fn __init__<'v>(cx: &mut Context<'v>, this: StopIteration<'v>, args: Args<'_, 'v>) -> Result<()> {
        initialize(cx, *this, args).map(|arguments| this.set_value(cx, arguments.first().copied()))
    }
}

#[natives]
impl KeyErrorMembers {
    fn __str__<'v>(cx: &mut Context<'v>, this: Exception<'v>) -> Result<Str<'v>> {
        match *this.arguments(cx).items() {
            [key] => repr(cx, key),
            _ => plain_message(cx, *this),
        }
    }
}

#[natives]
impl NameErrorMembers {
    fn __init__<'v>(cx: &mut Context<'v>, this: NameError<'v>, arguments: &[Value<'v>], name: Option<Value<'v>>) {
        keep_arguments(cx, Exception::from_slot(*this), arguments);
        this.set_name(cx, name);
    }
}

#[natives]
impl AttributeErrorMembers {
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: AttributeError<'v>,
        arguments: &[Value<'v>],
        name: Option<Value<'v>>,
        obj: Option<Value<'v>>,
    ) {
        keep_arguments(cx, Exception::from_slot(*this), arguments);
        this.set_name(cx, name);
        this.set_obj(cx, obj);
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: AttributeError<'v>) -> Result<Tuple<'v>> {
        let arguments = Exception::from_slot(*this).arguments(cx);
        reduce(cx, *this, arguments, &[("name", this.name(cx)), ("args", *arguments)])
    }
}

/// A request to end the program.
#[record(SYSTEM_EXIT)]
pub(crate) struct SystemExit<'v> {
    /// The exit status, or a message.
    #[attribute]
    code: Value<'v>,
}

#[natives]
impl SystemExitMembers {
    fn __init__<'v>(cx: &mut Context<'v>, this: SystemExit<'v>, args: Args<'_, 'v>) -> Result<()> {
        match *initialize(cx, *this, args)? {
            [] => {}
            [code] => this.set_code(cx, code),
            _ => this.set_code(cx, Exception::from_slot(*this).arguments(cx)),
        }
        Ok(())
    }
}

/// A failed import.
#[record(IMPORT_ERROR)]
pub(crate) struct ImportError<'v> {
    #[attribute]
    msg: Value<'v>,
    /// The module's name.
    #[attribute]
    name: Value<'v>,
    /// The module's file.
    #[attribute]
    path: Value<'v>,
    /// The name that the module lacks.
    #[attribute]
    name_from: Value<'v>,
}

impl<'v> ImportError<'v> {
    /// An instance of `ImportError`, or of a built-in subclass, about a module.
    pub(crate) fn new(cx: &mut Context<'v>, class: &'static ClassDef, message: String, module: Value) -> Self {
        let message = *cx.str(message);
        let error = Self::from_slot(*Exception::new(cx, class, &[message]));
        error.set_msg(cx, message);
        error.set_name(cx, module);
        error
    }

    pub(crate) fn raise(self, cx: &Context) -> Thrown {
        cx.raise(Exception::from_slot(*self))
    }
}

#[natives]
impl ImportErrorMembers {
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: ImportError<'v>,
        arguments: &[Value<'v>],
        name: Option<Value<'v>>,
        path: Option<Value<'v>>,
        name_from: Option<Value<'v>>,
    ) {
        keep_arguments(cx, Exception::from_slot(*this), arguments);
        this.set_msg(cx, if let [message] = *arguments { Some(message) } else { None });
        this.set_name(cx, name);
        this.set_path(cx, path);
        this.set_name_from(cx, name_from);
    }

    fn __str__<'v>(cx: &mut Context<'v>, this: ImportError<'v>) -> Result<Str<'v>> {
        Str::exact(this.msg(cx)).map_or_else(|| plain_message(cx, *this), Ok)
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: ImportError<'v>) -> Result<Tuple<'v>> {
        let fields = [("name", this.name(cx)), ("path", this.path(cx)), ("name_from", this.name_from(cx))];
        reduce(cx, *this, Exception::from_slot(*this).arguments(cx), &fields)
    }
}
