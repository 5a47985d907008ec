//! Exceptions, and the reports of uncaught ones.

mod base;
mod details;
mod group;
mod hierarchy;
mod os;
mod report;
mod statements;
mod syntax;
mod traceback;
mod unicode;

use heddle::*;

pub(super) use self::details::{ImportError, SystemExit};
pub(super) use self::group::exception_group;
pub(crate) use self::hierarchy::*;
pub(crate) use self::os::os_error;
pub(crate) use self::report::{Hooks, render as render_report, report_uncaught, report_unraisable};
pub(crate) use self::statements::exception_triple;
pub(super) use self::syntax::{syntax_error, undecodable_source};
use super::Area;
use super::objects::AttributeDict;

pub(super) static AREA: Area = Area {
    members: &[
        (&classes::BASE_EXCEPTION, &[base::BaseExceptionMembers::ALL, AttributeDict::ALL]),
        (&classes::STOP_ITERATION, &[details::StopIterationMembers::ALL]),
        (&classes::KEY_ERROR, &[details::KeyErrorMembers::ALL]),
        (&classes::NAME_ERROR, &[details::NameErrorMembers::ALL]),
        (&classes::ATTRIBUTE_ERROR, &[details::AttributeErrorMembers::ALL]),
        (&classes::TRACEBACK, &[traceback::TracebackMembers::ALL]),
    ],
    helpers: &[statements::Helpers::ALL, group::Helpers::ALL],
    classes: hierarchy::ALL,
    modules: &[&report::TRACEBACK],
    ..Area::EMPTY
};

/// Raises what calling a built-in exception class with these arguments gives. Use it for a class
/// whose constructor fills in fields, such as `UnicodeDecodeError`.
pub(crate) fn raise_new(cx: &mut Context, class: &'static ClassDef, arguments: &[Value]) -> Thrown {
    match cx.call(*cx.class(class), arguments).and_then(|made| cx.instantiate_exception(made)) {
        Ok(exception) => cx.raise(exception),
        Err(thrown) => thrown,
    }
}
pub(super) static REFERENCE_ERROR: ClassDef = ClassDef::new("ReferenceError").extends(&classes::EXCEPTION);
