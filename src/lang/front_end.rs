//! The one description of a language that the command line and a host work from.

use std::io;
use std::sync::Arc;

use heddle::bytecode::{Source, Verified};
use heddle::*;

use super::{Ending, Invocation, Program, Prompt, assemble, report, syntax_error};

/// A language from its source text to its error reports.
///
/// Only the first three methods have to be written. A program goes through these steps, in a [`Vm`] made for [`language`](Self::language):
///
/// 1. [`prepare`](Self::prepare), once.
/// 2. [`read`](Self::read).
/// 3. [`evaluate`](Self::evaluate), which is [`compile`](Self::compile), [`link`](Self::link) and [`run`](Self::run).
/// 4. [`conclude`](Self::conclude), however the others ended.
///
/// ```
/// use std::sync::Arc;
///
/// use heddle::bytecode::{Builder, Constant, Instruction, Source, Verified};
/// use heddle::lang::{FrontEnd, syntax_error};
/// use heddle::{Context, Result, Vm};
///
/// /// A program is one integer.
/// struct Numeral;
///
/// impl FrontEnd for Numeral {
///     fn name(&self) -> &'static str {
///         "numeral"
///     }
///
///     fn extension(&self) -> &'static str {
///         "num"
///     }
///
///     fn compile(&self, cx: &mut Context, source: &Arc<Source>) -> Result<Verified> {
///         let number = source.text().parse::<i64>();
///         let number = number.map_err(|_| syntax_error(cx, &source.error(0, "expected an integer")))?;
///         let mut code = Builder::new("main", source.clone());
///         code.push_constant(Constant::int(number));
///         code.emit(Instruction::Return);
///         Ok(code.finish().expect("the code is sound"))
///     }
/// }
///
/// let value = Vm::new(Numeral.language()).enter(|cx| {
///     let value = Numeral.evaluate(cx, &Source::new("<example>", "42"), None);
///     value.ok()?.as_small_int()
/// });
/// assert_eq!(value.unwrap(), Some(42));
/// ```
#[expect(unused_variables, reason = "the names document the methods")]
pub trait FrontEnd: Sync {
    /// Its name, in lower case.
    fn name(&self) -> &'static str;

    /// The extension of its source files, without the dot.
    fn extension(&self) -> &'static str;

    /// Compiles a whole source, within the VM's limits, to a function of no arguments that gives the
    /// program's value. A syntax error is raised.
    fn compile(&self, cx: &mut Context, source: &Arc<Source>) -> Result<Verified>;

    /// What the core needs to run its code.
    fn language(&self) -> &'static Language {
        &Language::BARE
    }

    /// The natives that the default [`builtins`](Self::builtins) hold.
    fn functions(&self) -> &'static [NativeDef] {
        &[]
    }

    /// The extensions, besides its own, of the files that its programs import.
    fn other_imports(&self) -> &'static [&'static str] {
        &[]
    }

    /// Where a name that is no global is looked for. It is the same dict each time.
    fn builtins<'v>(&self, cx: &mut Context<'v>) -> Result<Dict<'v>> {
        static BUILTINS: Key = Key::new();
        let builtins = cx.stored_dict(&BUILTINS);
        if builtins.len(cx) == 0 {
            for native in self.functions() {
                builtins.set_str(cx, native.signature.name, Native::new(cx, native, Value::NONE));
            }
        }
        Ok(builtins)
    }

    /// The globals of the main program, which last from one run to the next.
    fn globals<'v>(&self, cx: &mut Context<'v>) -> Result<Dict<'v>> {
        static GLOBALS: Key = Key::new();
        Ok(cx.stored_dict(&GLOBALS))
    }

    /// Tells a new VM its arguments and where imports look.
    fn prepare(&self, cx: &mut Context, invocation: &Invocation) -> Result<()> {
        Ok(())
    }

    /// The main program's text. The default takes [plain text](Source::decode), and finds no module.
    fn read(&self, cx: &mut Context, program: &Program) -> Result<Arc<Source>> {
        let decoded = match program {
            Program::File { path, contents } => Source::decode(&path.to_string_lossy(), contents),
            Program::Text(text) => Source::decode("<string>", text.as_bytes()),
            Program::Module(name) => {
                return Err(cx.value_error(format!("{} cannot run the module '{name}'", self.name())));
            }
        };
        decoded.map_err(|error| syntax_error(cx, &error))
    }

    /// What [`compile`](Self::compile) is for source, this is for [assembly](bytecode::assembly) that names this language.
    fn assemble(&self, cx: &mut Context, text: &Arc<Source>) -> Result<Verified> {
        assemble(self, cx, text)
    }

    /// Gives bytecode the main program's globals and the builtins.
    fn link<'v>(&self, cx: &mut Context<'v>, bytecode: Verified) -> Result<Code<'v>> {
        let (globals, builtins) = (self.globals(cx)?, self.builtins(cx)?);
        Ok(Code::new(cx, bytecode, globals, builtins))
    }

    /// Runs a top level, and gives its value.
    fn run<'v>(&self, cx: &mut Context<'v>, code: Code<'v>) -> Result<Value<'v>> {
        let function = Function::new(cx, code, &[])?;
        cx.call(*function, &[])
    }

    /// Compiles and runs a source, and gives its value. A language with macros may do so a piece
    /// at a time. The [`Code`] of each piece is added to `units` before it runs.
    fn evaluate<'v>(&self, cx: &mut Context<'v>, source: &Arc<Source>, units: Option<List<'v>>) -> Result<Value<'v>> {
        let bytecode = self.compile(cx, source)?;
        let code = self.link(cx, bytecode)?;
        units.map_or(Ok(()), |units| units.push(cx, *code))?;
        self.run(cx, code)
    }

    /// Makes a host's call, and gives its result.
    fn call<'v>(&self, cx: &mut Context<'v>, callee: Value, arguments: &[Value]) -> Result<Value<'v>> {
        cx.call(callee, arguments)
    }

    /// What a host calls to call a method of an object.
    fn method<'v>(&self, cx: &mut Context<'v>, object: Value<'v>, name: Name<'v>) -> Result<Value<'v>> {
        cx.get_attr(object, name)
    }

    /// What a tuple, a set, bytes or an integer of over 64 bits that a host has passed in becomes, for a
    /// language that lacks those.
    fn adopt<'v>(&self, cx: &mut Context<'v>, value: Value<'v>) -> Result<Value<'v>> {
        Ok(value)
    }

    /// The exception that a host's error stands for. The default looks for a global or built-in class of
    /// that name, and takes `RuntimeError` if there is none.
    fn exception<'v>(&self, cx: &mut Context<'v>, name: Name<'v>, message: Str<'v>) -> Result<Exception<'v>> {
        let (globals, builtins) = (self.globals(cx)?, self.builtins(cx)?);
        let named = globals.get_name(cx, name).or_else(|| builtins.get_name(cx, name)).and_then(Class::of);
        let class = named.filter(|class| class.extends(cx, &classes::BASE_EXCEPTION));
        let made = cx.call(*class.unwrap_or_else(|| cx.class(&classes::RUNTIME_ERROR)), &[*message])?;
        cx.instantiate_exception(made)
    }

    /// The reverse: an exception's name and its message.
    fn summarize<'v>(&self, cx: &mut Context<'v>, exception: Exception<'v>) -> Result<(Str<'v>, Str<'v>)> {
        let shown = (self.language().format)(cx, *exception, None).and_then(|step| cx.finish(step));
        let message = cx.tolerate(shown, &classes::BASE_EXCEPTION)?.and_then(Str::of);
        Ok((cx.short_type_name(*exception), message.unwrap_or_else(|| cx.str(""))))
    }

    /// The lines that tell a person about an uncaught exception, with its traceback.
    fn report<'v>(&self, cx: &mut Context<'v>, exception: Exception<'v>) -> Result<String> {
        report::render(cx, exception)
    }

    /// Writes out buffered output. It runs no guest code, and works after a halt or a panic.
    fn flush(&self, cx: &mut Context) -> io::Result<()> {
        Ok(())
    }

    /// Ends a program: [reports](Self::report) what it did not catch on standard error, runs the
    /// finalizers and flushes its output. After a halt it only flushes.
    fn conclude(&self, cx: &mut Context, outcome: Result<()>) -> Ending {
        let ending = outcome.map_or_else(|thrown| report::settle(self, cx, thrown), |()| Ok(Ending::Exited(0)));
        let ending = ending.and_then(|ending| cx.finalize_all().map(|()| ending));
        let is_flushed = self.flush(cx).is_ok();
        match ending {
            Ok(Ending::Exited(0)) if !is_flushed => Ending::Failed,
            Ok(ending) => ending,
            Err(_) => cx.halted().map_or(Ending::Interrupted, Ending::from),
        }
    }

    /// Its REPL, if it has one.
    fn prompt(&self) -> Option<&'static dyn Prompt> {
        None
    }
}
