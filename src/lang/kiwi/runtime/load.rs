//! Compiling as a program runs: `eval` and `include`.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;
use heddle::bytecode::{Source, Verified};
use heddle::*;

use super::{Settings, library, library_globals, package, program_globals, report};
use crate::lang::kiwi::compile::{self, Flavor, Surroundings, Traits};
use crate::lang::kiwi::syntax::{Cause, Fault, Watch};
use crate::lang::kiwi::value::{invalid_operation, lossy, named_error, raise};

/// The most memory that tokens, tree and bytecode take for one byte of source.
const BYTES_PER_BYTE: usize = 160;
/// In the order that a path without an extension tries them.
const EXTENSIONS: [&str; 4] = ["kiwi", "min.kiwi", "🥝", "min.🥝"];

/// Runs some of the compiler, within the VM's limits.
pub(in crate::lang::kiwi) fn with_watch<'v, T>(
    cx: &mut Context<'v>,
    text: &str,
    action: impl FnOnce(&Context<'v>, Watch) -> T,
) -> Result<T> {
    cx.reserve(text.len(), BYTES_PER_BYTE)?;
    let stop = RefCell::new(None);
    let outcome = action(cx, &|| {
        cx.check_depth().and_then(|()| cx.check_time()).map_err(|thrown| stop.replace(Some(thrown))).is_ok()
    });
    stop.into_inner().map_or(Ok(outcome), Err)
}

pub(in crate::lang::kiwi) fn raise_fault(cx: &mut Context, source: &Source, fault: &Fault) -> Thrown {
    let name = if fault.cause == Cause::Unclosed { "UnexpectedEndOfFileError" } else { "SyntaxError" };
    let error = named_error(cx, cx.str(name), cx.str(&fault.message));
    report::set_place(cx, error, source, fault.span).err().unwrap_or_else(|| cx.raise(error))
}

/// Compiles a source that will run with these globals.
pub(in crate::lang::kiwi) fn compile(cx: &mut Context, source: &Arc<Source>, globals: Dict) -> Result<Verified> {
    let (library, has_packages) = (library_globals(cx), !cx.state::<Settings>().without_library);
    let compiled = with_watch(cx, source.text(), |cx, watch| {
        let is_global = |name: &str| globals.get_str(cx, name).is_some() || library::provides(name, has_packages);
        compile::compile(source, Surroundings { is_library: globals.is(*library), is_global: &is_global, watch })
    })?;
    compiled.map_err(|fault| raise_fault(cx, source, &fault))
}

fn run_bytecode<'v>(cx: &mut Context<'v>, bytecode: Verified, globals: Dict) -> Result<Value<'v>> {
    let function = Function::new(cx, Code::new(cx, bytecode, globals, library_globals(cx)), &[])?;
    cx.call(*function, &[])
}

pub(super) fn run<'v>(cx: &mut Context<'v>, source: &Arc<Source>, globals: Dict) -> Result<Value<'v>> {
    compile(cx, source, globals).and_then(|bytecode| run_bytecode(cx, bytecode, globals))
}

/// Runs source among the program's globals, and gives its last value.
pub(super) fn evaluate<'v>(cx: &mut Context<'v>, text: &str) -> Result<Value<'v>> {
    run(cx, &Source::new("<eval>", text), program_globals(cx))
}

#[derive(Default)]
struct Files {
    /// The working directory when the program started.
    start: Option<PathBuf>,
    included: HashSet<PathBuf>,
    /// The files that are being included, innermost last.
    running: Vec<PathBuf>,
}

/// Notes the folder that `include` tries first.
pub(in crate::lang::kiwi) fn start_in(cx: &mut Context, folder: Option<PathBuf>) {
    cx.state::<Files>().start = folder;
}

/// The file whose top level is running.
pub(super) fn running_file(cx: &mut Context) -> Option<String> {
    let included = cx.state::<Files>().running.last().map(|path| path.to_string_lossy().into_owned());
    included.or_else(|| cx.state::<Settings>().script.clone())
}

/// A path without its `.` and `..`, so that one file has one name.
fn normalized(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, component| {
        match component {
            Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
            Component::CurDir => {}
            other => path.push(other),
        }
        path
    })
}

/// The file that `include` or `import` means by a name.
pub(super) fn locate(cx: &mut Context, name: &str) -> Option<PathBuf> {
    let start = cx.state::<Files>().start.clone();
    let beside = running_file(cx).and_then(|file| Some(Path::new(&file).parent()?.to_owned())).or(start.clone());
    let is_relative = name.starts_with("./") || name.starts_with("../");
    let folders = start.filter(|_| !is_relative).into_iter().chain([beside.unwrap_or_default()]);
    let paths = folders.map(|folder| normalized(&folder.join(name))).flat_map(|path| {
        let extended = EXTENSIONS.map(|extension| path.with_added_extension(extension));
        path.extension().is_some().then_some(path).into_iter().chain(extended)
    });
    paths.into_iter().find(|path| cx.host().source_kind(path).is_ok_and(|kind| kind == FileKind::File))
}

/// Runs a file unless it has been included before. Gives a handle on its first package, if it has one.
pub(super) fn include_file<'v>(cx: &mut Context<'v>, path: &Path) -> Result<Value<'v>> {
    if cx.state::<Files>().included.contains(path) {
        return Ok(Value::NONE);
    }
    let name = path.to_string_lossy();
    let unreadable =
        |cx: &Context, reason| raise(cx, "FileReadError", format!("Failed to read file: '{name}': {reason}"));
    let contents = cx.host().read_source(path).map_err(|error| unreadable(cx, error.to_string()))?;
    let source = Source::decode(&name, &contents).map_err(|error| unreadable(cx, error.to_string()))?;
    let bytecode = compile(cx, &source, program_globals(cx))?;
    let package = bytecode.functions.iter().find(|nested| Traits::of(nested).flavor() == Flavor::TopLevel).cloned();
    cx.state::<Files>().included.insert(path.to_owned());
    cx.state::<Files>().running.push(path.to_owned());
    let outcome = run_bytecode(cx, bytecode, program_globals(cx));
    cx.state::<Files>().running.retain(|running| running != path);
    outcome.map(|_| package.and_then(|body| package::Handle::find(cx, &body.qualified_name)).into_value(cx))
}

/// Runs a file among the program's globals, as `include` does.
pub fn include(cx: &mut Context, path: &Path) -> Result<()> {
    include_file(cx, &normalized(path)).map(drop)
}

#[natives]
impl Loading {
    fn eval<'v>(cx: &mut Context<'v>, source: Value<'v>) -> Result<Value<'v>> {
        let source =
            Str::exact(source).ok_or_else(|| raise(cx, "KiwiError", "eval() requires a string expression."))?;
        evaluate(cx, &lossy(source))
    }

    fn include<'v>(cx: &mut Context<'v>, path: Value<'v>) -> Result<Value<'v>> {
        let name = Str::exact(path).ok_or_else(|| invalid_operation(cx, "Include path must be a string."))?;
        let path = locate(cx, &lossy(name)).ok_or_else(|| invalid_operation(cx, format!("File not found: {name}")))?;
        include_file(cx, &path)
    }
}
