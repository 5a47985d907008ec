//! `heddle kiwi`, which is also what the binary does when it is called `kiwi`.
//!
//! Kiwi's flags have several letters after one dash, so `clap` reads only Heddle's own options.

use std::ffi::OsString;
use std::fs::{self, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use clap::Command;
use heddle::lang::FrontEnd;
use heddle::lang::kiwi::{self, Kiwi, Settings};
use heddle::{Context, Halt};

use crate::options::Options;
use crate::session::{Failure, Job, Outcome, with_vm};
use crate::{repl, target};

const HELP: &str = "\
Usage: kiwi [FLAGS] [SCRIPT] [ARGS...]

Runs SCRIPT, whose .kiwi may be left out. With no script it runs piped input, or starts a REPL.

  -e,  --execute CODE      Run a string
  -c,  --check FILE        Report every syntax error, and run nothing
  -t,  --tokens FILE       List the tokens
  -a,  --ast FILE          List the syntax tree
  -n,  --new FILE          Create an empty script
  -i,  --interactive       Start a REPL, after the script if there is one
  -sm, --safemode          Refuse files, processes and the network
  -ns, --no-stdlib         Leave out the standard packages
  -p,  --stdlib-path DIR   Load the .kiwi files under DIR in their place
  -cd, --crash-dump        Also append an uncaught error to kiwi_crash.log
  -s,  --settings          Show the settings
  -v,  --version           Show the version
  -h,  --help              Show this

Heddle's --sandbox, --time-limit, --memory-limit, --fuel and --tier go before the script too.
KIWI_DISASM=1 lists the bytecode before it runs.
";
const CRASH_LOG: &str = "kiwi_crash.log";

#[derive(Clone, Copy, Default, PartialEq)]
enum Action {
    #[default]
    Run,
    Check,
    ListTokens,
    ListTree,
    Create,
    ShowSettings,
    ShowVersion,
    ShowHelp,
}

#[derive(Default)]
struct Request {
    action: Action,
    code: Option<String>,
    script: Option<PathBuf>,
    arguments: Vec<OsString>,
    is_interactive: bool,
    safe_mode: bool,
    without_library: bool,
    library: Option<PathBuf>,
    logs_crashes: bool,
    /// Heddle's own options, for `clap`.
    options: Vec<OsString>,
}

impl Request {
    fn read(words: Vec<OsString>) -> Result<Self, Failure> {
        let (mut request, mut words) = (Self::default(), words.into_iter());
        while request.code.is_none() && request.script.is_none() {
            let Some(word) = words.next() else { break };
            let flag = word.to_string_lossy().into_owned();
            let mut value = || words.next().ok_or_else(|| Failure::Usage(format!("{flag} needs a value")));
            match flag.as_str() {
                "-e" | "--execute" => request.code = Some(value()?.to_string_lossy().into_owned()),
                "-p" | "--stdlib-path" => request.library = Some(value()?.into()),
                "-c" | "--check" => request.action = Action::Check,
                "-t" | "--tokens" => request.action = Action::ListTokens,
                "-a" | "--ast" => request.action = Action::ListTree,
                "-n" | "--new" => request.action = Action::Create,
                "-s" | "--settings" => request.action = Action::ShowSettings,
                "-v" | "--version" => request.action = Action::ShowVersion,
                "-h" | "--help" => request.action = Action::ShowHelp,
                "-i" | "--interactive" => request.is_interactive = true,
                "-sm" | "--safemode" => request.safe_mode = true,
                "-ns" | "--no-stdlib" => request.without_library = true,
                "-cd" | "--crash-dump" => request.logs_crashes = true,
                "-d" | "--debug" => return Err(Failure::Usage("Heddle has no debugger for Kiwi".into())),
                "--sandbox" => request.options.push(word),
                _ if is_heddle_option(&flag) => request.options.extend([word, value()?]),
                _ if flag.split_once('=').is_some_and(|(name, _)| is_heddle_option(name)) => request.options.push(word),
                _ if flag.starts_with('-') && flag.contains('=') => request.arguments.push(word),
                _ if flag.starts_with('-') && flag != "-" => {
                    return Err(Failure::Usage(format!("Kiwi has no flag {flag}. Try --help")));
                }
                _ => request.script = Some(word.into()),
            }
        }
        request.arguments.extend(words);
        Ok(request)
    }

    fn job(&mut self) -> Result<Job, Failure> {
        let has_program = self.code.is_some() || self.script.is_some();
        self.is_interactive |= !has_program && self.action == Action::Run && io::stdin().is_terminal();
        let mut invocation = match (&self.code, &self.script) {
            (Some(code), _) => target::text(code),
            (_, Some(script)) if script.as_os_str() != "-" => target::file(&find_script(script), &Kiwi)?,
            (_, None) if self.is_interactive => target::empty(),
            _ => target::standard_input()?,
        };
        invocation.arguments.append(&mut self.arguments);
        let command = || Command::new("kiwi").no_binary_name(true).args(Options::arguments());
        let options = (!self.options.is_empty()).then(|| Options::read(&command().get_matches_from(&self.options)));
        Ok(Job { front_end: &Kiwi, invocation, options: options.unwrap_or_default() })
    }

    fn run(&self, cx: &mut Context, job: &Job, library: &[PathBuf]) -> heddle::Result<()> {
        let settings = cx.state::<Settings>();
        (settings.safe_mode, settings.without_library) =
            (self.safe_mode, self.without_library || self.library.is_some());
        let source = Kiwi.read(cx, &job.invocation.program)?;
        let listing = match self.action {
            Action::Check if kiwi::check(cx, &source)? => {
                let name = self.script.as_deref().map_or(source.name().into(), Path::to_string_lossy);
                format!("No syntax errors found in: {name}\n")
            }
            Action::Check => return Err(cx.halt(Halt::Exit(1))),
            Action::ListTokens => kiwi::list_tokens(cx, &source)?,
            Action::ListTree => kiwi::list_tree(cx, &source)?,
            _ => {
                library.iter().try_for_each(|file| kiwi::include(cx, file))?;
                Kiwi.evaluate(cx, &source, None)?;
                return Kiwi
                    .prompt()
                    .filter(|_| self.is_interactive)
                    .map_or(Ok(()), |prompt| repl::session(cx, prompt));
            }
        };
        _ = io::stdout().write_all(listing.as_bytes());
        Ok(())
    }
}

fn is_heddle_option(flag: &str) -> bool {
    matches!(flag, "--tier" | "--time-limit" | "--memory-limit" | "--fuel")
}

fn find_script(name: &Path) -> PathBuf {
    let extended = name.with_added_extension(Kiwi.extension());
    let is_extended = if name.extension().is_some() {
        !name.exists() && extended.exists()
    } else {
        extended.exists() || !name.is_file()
    };
    if is_extended { extended } else { name.to_owned() }
}

/// The Kiwi files under a folder, in the order of their paths.
fn sources_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![path::absolute(folder)?]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() { folders.push(entry.path()) } else { files.push(entry.path()) }
        }
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == Kiwi.extension()));
    files.sort();
    Ok(files)
}

fn create(name: Option<&Path>) -> Result<String, Failure> {
    let name = name.ok_or(Failure::Usage("-n needs the name of a file".into()))?;
    let path = if name.extension().is_some() { name.to_owned() } else { name.with_extension(Kiwi.extension()) };
    fs::File::create_new(&path)
        .map_err(|error| Failure::Other(format!("can't create '{}': {error}", path.display())))?;
    Ok(format!("Created {}\n", path.display()))
}

/// Appends the report on an uncaught error to the log, and lets the error go on.
fn log_crash(cx: &mut Context, thrown: heddle::Thrown) -> heddle::Result<()> {
    let error = cx.catch_any(thrown)?;
    let report = Kiwi.report(cx, error)?;
    if let Err(failure) =
        OpenOptions::new().append(true).create(true).open(CRASH_LOG).and_then(|mut log| writeln!(log, "{report}"))
    {
        _ = writeln!(io::stderr(), "heddle: can't write {CRASH_LOG}: {failure}");
    }
    Err(cx.reraise(error))
}

/// `words` are those after the command's name.
pub fn main(words: Vec<OsString>) -> Outcome {
    let mut request = Request::read(words)?;
    let answer = match request.action {
        Action::ShowHelp => HELP.to_owned(),
        Action::ShowVersion => format!("kiwi {} (Heddle {})\n", kiwi::VERSION, env!("CARGO_PKG_VERSION")),
        Action::Create => create(request.script.as_deref())?,
        Action::ShowSettings => {
            let built_in = if request.without_library { "none" } else { "built in" };
            let library = request.library.as_deref().map_or(built_in.into(), Path::to_string_lossy);
            let log = if request.logs_crashes { CRASH_LOG } else { "none" };
            format!("standard library: {library}\nsafe mode: {}\ncrash log: {log}\n", request.safe_mode)
        }
        _ => {
            let library = request.library.as_deref().map_or(Ok(Vec::new()), |folder| {
                sources_under(folder)
                    .map_err(|error| Failure::Usage(format!("can't read '{}': {error}", folder.display())))
            })?;
            let job = request.job()?;
            return with_vm(&job, |cx| match request.run(cx, &job, &library) {
                Err(thrown) if request.logs_crashes => log_crash(cx, thrown),
                outcome => outcome,
            });
        }
    };
    io::stdout().write_all(answer.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
