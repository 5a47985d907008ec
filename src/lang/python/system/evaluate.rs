//! Compiling while a program runs: `compile`, `exec` and `eval`.

use std::sync::Arc;

use heddle::bytecode::{Source, Verified};
use heddle::*;

use super::import::is_library_file;
use crate::lang::python::binary::Buffer;
use crate::lang::python::builtins;
use crate::lang::python::compile::{self, Mode, NAMESPACE, Options};
use crate::lang::python::containers::update_dict;
use crate::lang::python::errors::{SYNTAX_ERROR, raise_new, syntax_error, undecodable_source};
use crate::lang::python::files::FilePath;
use crate::lang::python::objects::{MODULE, caller_locals};
use crate::lang::python::text::encode;

/// About how much memory compiling takes for each byte of source.
const BYTES_PER_SOURCE_BYTE: usize = 32;
/// The flag of `compile` that asks for a syntax tree.
const ONLY_AST: i64 = 0x400;

/// Compiles source within the VM's limits.
pub(super) fn compile_source(cx: &mut Context, source: &Arc<Source>, mode: Mode) -> Result<Verified> {
    cx.check_depth()?;
    cx.reserve(source.text().len(), BYTES_PER_SOURCE_BYTE)?;
    cx.spend(source.text().len() * BYTES_PER_SOURCE_BYTE);
    let mut stop = None;
    let mut poll = || stop.is_none() && cx.poll().map_err(|thrown| stop = Some(thrown)).is_ok();
    // The library is annotated for its type checker, with names that it does not import at run time.
    let omits_function_annotations = is_library_file(source.name());
    let outcome = compile::compile(source.clone(), Options { mode, omits_function_annotations, poll: Some(&mut poll) });
    stop.map_or_else(|| outcome.map_err(|error| syntax_error(cx, source, &error)), Err)
}

/// The bytes of a source file as text.
pub(super) fn decode_source(cx: &mut Context, name: &str, bytes: &[u8]) -> Result<String> {
    compile::decode(bytes).map_err(|error| undecodable_source(cx, name, &error))
}

/// Links bytecode to some globals, and to the builtins that they name. If they name none, they get the caller's.
pub(super) fn link<'v>(cx: &mut Context<'v>, bytecode: Verified, globals: Dict<'v>) -> Result<Code<'v>> {
    let builtins = builtins_of(cx, globals)?;
    Ok(Code::new(cx, bytecode, globals, builtins))
}

pub(super) fn caller_code<'v>(cx: &Context<'v>) -> Option<Code<'v>> {
    cx.caller(0).map(|call| call.function.code(cx))
}

fn builtins_of<'v>(cx: &mut Context<'v>, globals: Dict<'v>) -> Result<Dict<'v>> {
    let Some(named) = globals.get_str(cx, "__builtins__") else {
        let inherited = caller_code(cx).map_or_else(|| builtins(cx), Code::builtins);
        globals.set_str(cx, "__builtins__", inherited);
        return Ok(inherited);
    };
    match Dict::of(named) {
        Some(dict) => Ok(dict),
        None if cx.is_a(named, &MODULE) => Ok(Dict::from_slot(Instance::from_slot(named).dict(cx))),
        None => {
            let copy = Dict::new(cx);
            named.some().map_or(Ok(()), |mapping| update_dict(cx, copy, mapping))?;
            Ok(copy)
        }
    }
}

/// Starts a top level. If it keeps its names in a mapping, that is `namespace`.
pub(super) fn start_code<'v>(cx: &mut Context<'v>, code: Code, cells: &[Cell], namespace: Value) -> Result<Step<'v>> {
    let bytecode = code.bytecode();
    let takes_namespace = bytecode.parameters.count() == 1 && bytecode.locals[0] == NAMESPACE;
    let function = Function::new(cx, code, cells)?;
    cx.start_call(*function, Args::new(&[namespace][..takes_namespace.into()]))
}

/// Source that was given as a string or as bytes, if it was.
fn source_text<'v>(cx: &mut Context<'v>, source: Value<'v>, name: &str) -> Result<Option<String>> {
    let bytes = match (Str::of(source), Buffer::of(cx, source)?) {
        (Some(string), _) => encode(cx, string, "utf-8", "strict")?,
        (None, Some(buffer)) => buffer.bytes(cx).to_vec(),
        (None, None) => return Ok(None),
    };
    if bytes.contains(&0) {
        Err(raise_new(cx, &SYNTAX_ERROR, &[*cx.str("source code string cannot contain null bytes")]))
    } else if Str::of(source).is_some() {
        // A string is text already, whatever its coding comment says.
        Ok(String::from_utf8(bytes).ok().map(compile::normalize_newlines))
    } else {
        decode_source(cx, name, &bytes).map(Some)
    }
}

/// Where `exec` or `eval` finds and binds names.
struct Environment<'v> {
    globals: Dict<'v>,
    locals: Value<'v>,
}

impl<'v> Environment<'v> {
    fn new(cx: &mut Context<'v>, mode: Mode, globals: Option<Value<'v>>, given: Option<Value<'v>>) -> Result<Self> {
        let is_mapping = |cx: &Context, value| cx.lookup_special(value, Special::GetItem).is_some();
        if let Some(other) = globals.filter(|&globals| Dict::of(globals).is_none()) {
            return Err(cx.type_error(match mode {
                Mode::Eval if is_mapping(cx, other) => {
                    "globals must be a real dict; try eval(expr, {}, mapping)".into()
                }
                Mode::Eval => "globals must be a dict".into(),
                _ => format!("exec() globals must be a dict, not {}", cx.type_name(other)),
            }));
        } else if let Some(other) = given.filter(|&given| !is_mapping(cx, given)) {
            return Err(cx.type_error(match mode {
                Mode::Eval => "locals must be a mapping".into(),
                _ => format!("locals must be a mapping or None, not {}", cx.type_name(other)),
            }));
        }
        let Some(dict) = globals.and_then(Dict::of).or_else(|| caller_code(cx).map(Code::globals)) else {
            return Err(cx.error(&classes::SYSTEM_ERROR, "globals must be given when no Python code is running"));
        };
        Ok(Self { globals: dict, locals: given.or(globals).map_or_else(|| caller_locals(cx, 0), Ok)? })
    }

    fn code(&self, cx: &mut Context<'v>, source: Value<'v>, mode: Mode) -> Result<Code<'v>> {
        let builtins = builtins_of(cx, self.globals)?;
        let bytecode = match Code::exact(source) {
            Some(code) if code.globals().is(*self.globals) && code.builtins().is(*builtins) => return Ok(code),
            Some(code) => code.bytecode().clone(),
            None => {
                let Some(text) = source_text(cx, source, "<string>")? else {
                    let name = if mode == Mode::Eval { "eval" } else { "exec" };
                    return Err(cx.type_error(format!("{name}() arg 1 must be a string, bytes or code object")));
                };
                // Names that can only be globals get the fast paths of a module's.
                let (text, mode) = match mode {
                    Mode::Eval => (text.trim_start_matches([' ', '\t']).to_owned(), mode),
                    _ if self.locals.is(*self.globals) => (text, Mode::Module),
                    _ => (text, mode),
                };
                compile_source(cx, &Source::new("<string>", text), mode)?
            }
        };
        Ok(Code::new(cx, bytecode, self.globals, builtins))
    }
}

/// The cells that `exec` was given for some code.
fn closure_for<'v>(cx: &Context, code: Code, closure: Option<Value<'v>>) -> Result<Vec<Cell<'v>>> {
    let wanted = code.bytecode().captures().count();
    let cells =
        closure.and_then(Tuple::exact).and_then(|cells| cells.items().iter().copied().map(Cell::exact).collect());
    match cells.filter(|cells: &Vec<_>| cells.len() == wanted) {
        _ if wanted == 0 && closure.is_none() => Ok(Vec::new()),
        _ if wanted == 0 => Err(cx.type_error("cannot use a closure with this code object")),
        Some(cells) => Ok(cells),
        None => Err(cx.type_error(format!("code object requires a closure of exactly length {wanted}"))),
    }
}

#[natives]
impl Functions {
    /// Runs statements, given as source or as a code object.
    fn exec<'v>(
        cx: &mut Context<'v>,
        source: Value<'v>,
        #[named] globals: OrNone<Value<'v>>,
        #[named] locals: OrNone<Value<'v>>,
        #[named_only] closure: OrNone<Value<'v>>,
    ) -> Result<Step<'v>> {
        let environment = Environment::new(cx, Mode::Exec, globals.0, locals.0)?;
        if closure.0.is_some() && Code::exact(source).is_none() {
            return Err(cx.type_error("closure can only be used when source is a code object"));
        }
        let code = environment.code(cx, source, Mode::Exec)?;
        let cells = closure_for(cx, code, closure.0)?;
        start_code(cx, code, &cells, environment.locals)
            .then(cx, &[], |_, result, _| result.map(|_| Step::done(Value::NONE)))
    }

    /// Returns the value of an expression, given as source or as a code object.
    fn eval<'v>(
        cx: &mut Context<'v>,
        source: Value<'v>,
        #[named] globals: OrNone<Value<'v>>,
        #[named] locals: OrNone<Value<'v>>,
    ) -> Result<Step<'v>> {
        let environment = Environment::new(cx, Mode::Eval, globals.0, locals.0)?;
        let code = environment.code(cx, source, Mode::Eval)?;
        if code.bytecode().captures().next().is_some() {
            return Err(cx.type_error("code object passed to eval() may not contain free variables"));
        }
        start_code(cx, code, &[], environment.locals)
    }

    /// Turns source into a code object for exec or eval.
    fn compile<'v>(
        cx: &mut Context<'v>,
        #[named] source: Value<'v>,
        #[named] filename: FilePath<'v>,
        #[named] mode: Str<'v>,
        #[named] flags: Option<i64>,
        #[named] _dont_inherit: Option<bool>,
        #[named] optimize: Option<i64>,
    ) -> Result<Code<'v>> {
        let mode = match mode.text().to_str() {
            Some("exec") => Mode::Exec,
            Some("eval") => Mode::Eval,
            Some("single") => Mode::Interactive,
            _ => return Err(cx.value_error("compile() mode must be 'exec', 'eval' or 'single'")),
        };
        if optimize.is_some_and(|level| !(-1..=2).contains(&level)) {
            return Err(cx.value_error("compile(): invalid optimize value"));
        } else if flags.is_some_and(|flags| flags & ONLY_AST != 0) {
            return Err(cx.error(&classes::NOT_IMPLEMENTED_ERROR, "compile() cannot return a syntax tree in Heddle"));
        }
        let name = filename.path.to_string_lossy();
        let text = source_text(cx, source, &name)?;
        let text = text.ok_or_else(|| cx.type_error("compile() arg 1 must be a string, bytes or AST object"))?;
        let bytecode = compile_source(cx, &Source::new(name, text), mode)?;
        // It is likeliest to run with the caller's globals, and then it is lowered only once.
        let (globals, builtins) = match caller_code(cx) {
            Some(caller) => (caller.globals(), caller.builtins()),
            None => (Dict::new(cx), builtins(cx)),
        };
        Ok(Code::new(cx, bytecode, globals, builtins))
    }
}
