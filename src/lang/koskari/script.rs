//! Running a source: each top-level form is read, compiled and run before the next is read.

use std::sync::Arc;

use heddle::bytecode::{Arguments, Builder, Constant, Instruction, Source, Verified};
use heddle::*;

use super::compile::{self, Unit, embed};
use super::control::{self, event_loop};
use super::data::{Pair, Place, errors, is_symbol};
use super::read::Reader;
use super::support::export_features;
use crate::lang::python::errors::{SYSTEM_EXIT, raise_new};

const DOC: &str = "__doc__";

static SCRIPT: ClassDef = ClassDef::new("script").fields(Script::FIELDS).sealed();

/// The forms of a source that have not been read yet.
struct Forms {
    source: Arc<Source>,
    reader: Reader,
    is_first: bool,
}

/// Empty while a form is being read.
struct Unread(Option<Forms>);

impl Opaque for Unread {}

#[record(SCRIPT)]
struct Script<'v> {
    unread: Data<'v, Unread>,
    globals: Dict<'v>,
    /// Where the code of each form is collected.
    units: Option<List<'v>>,
}

impl Forms {
    fn new(source: &Arc<Source>) -> Self {
        Self { source: source.clone(), reader: Reader::new(source.clone()), is_first: true }
    }

    fn next<'v>(&mut self, cx: &mut Context<'v>, globals: Dict<'v>) -> Result<Option<(Value<'v>, Place)>> {
        if self.is_first {
            compile::cede_spellings(cx, &self.source, globals);
        }
        let Some((form, span)) = self.reader.next(cx, globals)? else { return Ok(None) };
        if std::mem::take(&mut self.is_first)
            && Str::exact(form).is_some()
            && globals.get_str(cx, DOC).is_none_or(Value::is_none)
        {
            globals.set_str(cx, DOC, form);
        }
        Ok(Some((form, Place { source: self.source.clone(), span })))
    }
}

/// Goes on with a script after a form. The last form's value is the script's.
fn run_next<'v>(cx: &mut Context<'v>, outcome: Result<Value<'v>>, [script, ..]: [Value<'v>; 3]) -> Result<Step<'v>> {
    let (last, script) = (outcome?, Script::from_slot(script));
    let (globals, unread) = (script.globals(cx), script.unread(cx));
    let Some(mut forms) = unread.get_mut(cx).0.take() else { return Ok(Step::done(last)) };
    let Some((form, place)) = forms.next(cx, globals)? else { return Ok(Step::done(last)) };
    unread.get_mut(cx).0 = Some(forms);
    let function = compile::top_level(cx, form, place, globals)?.link(cx, globals)?;
    script.units(cx).map_or(Ok(()), |units| units.push(cx, *function.code(cx)))?;
    let joined = event_loop::start_join(cx);
    joined.then(cx, &[*function, *script], |cx, joined, [function, script, _]| {
        joined.and_then(|_| control::start_rooted(cx, function)).then(cx, &[script], run_next)
    })
}

#[natives]
impl Stages {
    fn run_forms<'v>(cx: &mut Context<'v>, script: Value<'v>) -> Result<Step<'v>> {
        run_next(cx, Ok(Value::NONE), [script, Value::NONE, Value::NONE])
    }
}

fn new_script<'v>(
    cx: &Context<'v>,
    source: &Arc<Source>,
    globals: Dict,
    units: Option<List>,
) -> (Value<'v>, Value<'v>) {
    let unread = Data::new(cx, Unread(Some(Forms::new(source))));
    (*Native::new(cx, &Stages::ALL[0], Value::NONE), *Script::create(cx, &[*unread, *globals, units.into_value(cx)]))
}

/// Runs the forms of a program, or of an entry at a prompt.
pub fn run<'v>(cx: &mut Context<'v>, source: &Arc<Source>, globals: Dict, units: Option<List>) -> Result<Value<'v>> {
    let (run_forms, script) = new_script(cx, source, globals, units);
    event_loop::run(cx, run_forms, &[script])
}

/// Calls a program's entry point, if it has marked one, and exits with its result.
pub fn enter(cx: &mut Context, globals: Dict) -> Result<()> {
    let Some(entry) = globals.remove_name(cx, cx.name("__entry__")) else { return Ok(()) };
    event_loop::run(cx, entry, &[])?.some().map_or(Ok(()), |status| Err(raise_new(cx, &SYSTEM_EXIT, &[status])))
}

/// Runs the forms of an imported module. They cannot suspend.
pub fn run_module(cx: &mut Context, source: &Arc<Source>, globals: Dict) -> Result<()> {
    super::install(cx)?;
    let (run_forms, script) = new_script(cx, source, globals, None);
    control::call_demanded(cx, run_forms, &[script]).map_err(|thrown| note_place(cx, thrown))?;
    export_features(cx, globals)
}

/// A traceback ends at the import, so a compiler error has to say where it arose.
fn note_place(cx: &mut Context, thrown: Thrown) -> Thrown {
    let noted =
        cx.catch(thrown, &errors::COMPILER_ERROR).and_then(|error| super::report::add_place(cx, error).map(|()| error));
    noted.map_or_else(|other| other, |error| cx.reraise(error))
}

fn run_all<'v>(cx: &mut Context<'v>, units: &mut Vec<Unit<'v>>, globals: Dict) -> Result<()> {
    units
        .drain(..)
        .try_for_each(|unit| unit.link(cx, globals).and_then(|form| control::call_demanded(cx, *form, &[])).map(drop))
}

/// Whether a form has done all its work once it has run for the compiler. Its code holds values of this
/// VM, which assembly could not carry to another.
fn is_directive(cx: &Context, form: Value) -> bool {
    const HEADS: [&str; 5] = ["define-syntax", "extend-syntax", "syntax", "pragma", "package-pragma"];
    Pair::of(cx, cx.pin(form)).is_some_and(|list| HEADS.iter().any(|head| is_symbol(cx, list.car(cx), head)))
}

/// Compiles a whole source to one function, which runs each form in turn.
///
/// Only what later forms need is run now: the forms that change syntax, and the definitions before those
/// or before a form that does not compile without them.
pub fn compile<'v>(cx: &mut Context<'v>, source: &Arc<Source>, globals: Dict<'v>) -> Result<Verified> {
    let (mut forms, mut code, mut definitions) =
        (Forms::new(source), Builder::new(compile::TOP_LEVEL, source.clone()), Vec::new());
    let run_form = code.name(&embed::helper(cx, "run_form")?);
    code.set_resumable();
    code.push_constant(Constant::None);
    while let Some((form, place)) = forms.next(cx, globals)? {
        code.set_span(place.span);
        let unit = compile::top_level(cx, form, place.clone(), globals).or_else(|thrown| {
            cx.catch(thrown, &errors::UNCAUGHT_COMPILER_ERROR)?;
            run_all(cx, &mut definitions, globals).and_then(|()| compile::top_level(cx, form, place, globals))
        })?;
        code.emit(Instruction::Pop);
        if unit.affects_syntax && is_directive(cx, form) {
            code.push_constant(Constant::None);
        } else {
            let (function, call) = (code.function(unit.bytecode.clone()), Instruction::Call(Arguments::positional(1)));
            for instruction in [Instruction::LoadGlobal(run_form), Instruction::MakeFunction(function), call] {
                code.emit(instruction);
            }
        }
        let is_urgent = unit.affects_syntax;
        definitions.extend((unit.defines || is_urgent).then_some(unit));
        if is_urgent {
            run_all(cx, &mut definitions, globals)?;
        }
    }
    code.emit(Instruction::Return);
    code.finish()
        .map_err(|error| errors::syntax_error(cx, &errors::COMPILER_ERROR, error.to_string(), Value::NONE, None))
}
