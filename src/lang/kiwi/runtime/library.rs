//! The library's globals, each of which is made when a program first names it.

use foldhash::HashMap;
use heddle::bytecode::Source;
use heddle::*;

use super::{Settings, find_native, library_globals, load};
use crate::lang::kiwi::compile::{CLASS_OF, ERROR_CLASS, class_name};
use crate::lang::kiwi::inspect;
use crate::lang::kiwi::packages::Package;
use crate::lang::kiwi::value::{self, Date, raise};

const LIBRARY_VERSION: &str = "1.4.0";
const VARIABLES: [&str; 3] = ["global", "KIWI_STDLIB_VERSION", "STDLIB_PACKAGES"];
/// The natives of channels, which Kiwi's manual shows, and their names here.
const CHANNEL_NATIVES: [(&str, &str); 5] = [
    ("chan_close", "task::_close"),
    ("chan_create", "task::_queue"),
    ("chan_recv", "task::_receive"),
    ("chan_send", "task::_send"),
    ("chan_tryrecv", "task::_try_receive"),
];

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// A task may be stopped halfway, and then another has to load the package for itself.
    Loading(Option<Task>),
    Loaded,
}

#[derive(Default)]
struct Sources(HashMap<&'static str, Progress>);

/// The standard packages, unless they are left out.
pub(super) fn packages(cx: &mut Context) -> impl Iterator<Item = &'static Package> + use<> {
    let is_wanted = !cx.state::<Settings>().without_library;
    Package::all().filter(move |_| is_wanted)
}

/// Where a name comes from.
enum Origin {
    Native(&'static NativeDef),
    Struct(&'static Package),
    /// The source of this package may define it.
    Member(&'static Package),
}

fn origin(mut packages: impl Iterator<Item = &'static Package>, name: &str) -> Option<Origin> {
    if let Some((prefix, member)) = name.split_once("::") {
        let package = packages.find(|package| package.name == prefix)?;
        return Some(find_native(package.natives, member).map_or(Origin::Member(package), Origin::Native));
    }
    find_native(&[Primitives::ALL], name).map(Origin::Native).or_else(|| {
        packages.find_map(|package| match package.structs.contains(&name) {
            true => Some(Origin::Struct(package)),
            false => find_native(package.globals, name).map(Origin::Native),
        })
    })
}

/// Whether the library is sure to have a name, as far as can be told without loading anything.
pub(super) fn provides(name: &str, has_packages: bool) -> bool {
    let origin = origin(Package::all().filter(|_| has_packages), name);
    VARIABLES.contains(&name) || matches!(origin, Some(Origin::Native(_) | Origin::Struct(_)))
}

/// The class behind a name that only the compiler can spell.
fn named_class(name: &str) -> Option<&'static ClassDef> {
    let types = [
        ("integer", &classes::INT),
        ("float", &classes::FLOAT),
        ("string", &classes::STR),
        ("boolean", &classes::BOOL),
        ("list", &classes::LIST),
        ("hashmap", &classes::DICT),
        ("lambda", &classes::FUNCTION),
        ("bytes", &classes::BYTE_ARRAY),
        ("generator", &classes::GENERATOR),
        ("date", Date::definition()),
    ];
    match name {
        CLASS_OF => Some(&classes::TYPE),
        ERROR_CLASS => Some(&value::NAMED_ERROR),
        _ => types.into_iter().find(|(type_name, _)| class_name(type_name) == name).map(|(_, class)| class),
    }
}

pub(super) fn find<'v>(cx: &mut Context<'v>, name: &str) -> Result<Option<Value<'v>>> {
    let globals = library_globals(cx);
    if let Some(known) = globals.get_str(cx, name) {
        return Ok(Some(known));
    }
    let value = match name {
        "global" => *Dict::new(cx),
        "KIWI_STDLIB_VERSION" => *cx.str(LIBRARY_VERSION),
        "STDLIB_PACKAGES" => {
            let public = packages(cx).filter(|package| package.is_public());
            public.map(|package| package.name).collect::<Vec<_>>().into_value(cx)
        }
        // A struct that is hinted at before it is defined is null until then.
        _ if name.starts_with('<') => named_class(name).map_or(Value::NONE, |class| *cx.class(class)),
        _ => match origin(packages(cx), name) {
            Some(Origin::Native(native)) => *Native::new(cx, native, Value::NONE),
            Some(Origin::Struct(package) | Origin::Member(package)) => {
                return run_source(cx, package).map(|()| globals.get_str(cx, name));
            }
            None if let Some(function) = behind_native(cx, name)? => function,
            None => return Ok(None),
        },
    };
    globals.set_str(cx, name, value);
    Ok(Some(value))
}

/// Programs sometimes call the natives that Kiwi's own library wraps, such as `__abs__` or `__time_ticks__`.
fn behind_native<'v>(cx: &mut Context<'v>, name: &str) -> Result<Option<Value<'v>>> {
    let Some(inner) = name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")) else { return Ok(None) };
    if let Some((_, function)) = CHANNEL_NATIVES.iter().find(|&&(native, _)| native == inner) {
        return find(cx, function);
    }
    let split = inner.split_once('_').filter(|&(prefix, _)| Package::all().any(|package| package.name == prefix));
    let (package, function) = split.unwrap_or(("math", inner));
    find(cx, &format!("{package}::{function}"))
}

fn run_source(cx: &mut Context, package: &'static Package) -> Result<()> {
    let loading = Progress::Loading(cx.current_task());
    let progress = cx.state::<Sources>().0.get(package.name).copied();
    if package.source.is_empty() || progress == Some(Progress::Loaded) || progress == Some(loading) {
        return Ok(());
    }
    cx.state::<Sources>().0.insert(package.name, loading);
    let source = Source::new(format!("<{}>", package.name), package.source);
    let outcome = cx.scope(|cx| load::run(cx, &source, library_globals(cx)).map(drop));
    let sources = &mut cx.state::<Sources>().0;
    _ = if outcome.is_ok() { sources.insert(package.name, Progress::Loaded) } else { sources.remove(package.name) };
    outcome
}

/// A global that the library has, such as `json::parse`.
pub(in crate::lang::kiwi) fn library<'v>(cx: &mut Context<'v>, name: &str) -> Result<Value<'v>> {
    find(cx, name)?.ok_or_else(|| raise(cx, "VariableUndefinedError", format!("The library has no '{name}'.")))
}

/// The functions that belong to the language, and to no package.
#[natives]
impl Primitives {
    fn r#typeof<'v>(cx: &Context<'v>, value: Option<Value<'v>>) -> Str<'v> {
        value::type_name(cx, value.unwrap_or(Value::NONE))
    }

    fn serialize<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Str<'v>> {
        value::printed(cx, value)
    }

    fn deserialize<'v>(cx: &mut Context<'v>, source: Str<'v>) -> Result<Value<'v>> {
        load::evaluate(cx, &value::lossy(source))
    }

    fn __entrypath__(cx: &mut Context) -> String {
        cx.state::<Settings>().script.clone().unwrap_or_default()
    }

    fn __execpath__(cx: &mut Context) -> String {
        load::running_file(cx).unwrap_or_default()
    }

    fn __tokenize__<'v>(cx: &mut Context<'v>, code: Str<'v>) -> Result<Dict<'v>> {
        inspect::describe_tokens(cx, &value::lossy(code))
    }

    /// Whether the file whose top level is running is the script itself.
    fn __main__(cx: &mut Context) -> bool {
        load::running_file(cx) == cx.state::<Settings>().script
    }
}
