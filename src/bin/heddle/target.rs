//! Which program the command line names, and the words that belong to it.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::{env, fs, path};

use clap::{Arg, ArgMatches, ValueHint, value_parser};
use heddle::bytecode::{Source, assembly};
use heddle::lang::{self, FRONT_ENDS, FrontEnd, Invocation, Program};

use crate::options::Options;
use crate::session::{Failure, Job};

/// The extensions of the languages that a build may lack.
const OPTIONAL_LANGUAGES: &[(&str, &str)] = &[("ki", "Koskari"), ("kiwi", "Kiwi")];

pub fn arguments() -> impl IntoIterator<Item = Arg> {
    // Each takes all the words that are left, so that those after the program are its own.
    let words = |id: &'static str| Arg::new(id).num_args(1..).value_parser(value_parser!(OsString));
    [
        words("code").short('c').value_names(["CODE", "ARGS"]).allow_hyphen_values(true).help("Run a string"),
        words("module").short('m').value_names(["MODULE", "ARGS"]).allow_hyphen_values(true).help("Run a module"),
        words("file")
            .value_names(["FILE", "ARGS"])
            .value_hint(ValueHint::CommandWithArguments)
            .trailing_var_arg(true)
            .help("The program, or - for standard input, and then its arguments"),
    ]
}

/// The language of a program that has no extension to go by.
pub fn default_front_end(matches: &ArgMatches) -> &'static dyn FrontEnd {
    matches.get_one::<String>("lang").and_then(|name| lang::named(name)).unwrap_or(FRONT_ENDS[0])
}

/// The program that is named, if one is.
pub fn read(matches: &ArgMatches) -> Result<Option<Job>, Failure> {
    let words = |id| Some((id, matches.get_many::<OsString>(id)?.cloned().collect::<Vec<_>>()));
    let Some((id, mut arguments)) = ["code", "module", "file"].into_iter().find_map(words) else { return Ok(None) };
    // `-cCODE` ends the option at once, and leaves its words to the file's place.
    arguments.extend(words("file").filter(|_| id != "file").into_iter().flat_map(|(_, rest)| rest));
    let first = arguments.remove(0);
    let value_of = |flag| first.to_str().ok_or_else(|| Failure::Usage(format!("the value of {flag} is not UTF-8")));
    let (mut front_end, mut options) = (default_front_end(matches), Options::read(matches));
    let mut invocation = match id {
        "code" => text(value_of("-c")?),
        "module" => invoke("-m", Program::Module(value_of("-m")?.into()), env::current_dir().ok()),
        _ if first == "-" => standard_input()?,
        _ => {
            if !matches.contains_id("lang") {
                options.is_assembly = has_extension(first.as_ref(), assembly::EXTENSION);
                front_end = front_end_of(first.as_ref())?;
            }
            file(first.as_ref(), front_end)?
        }
    };
    invocation.arguments.append(&mut arguments);
    if options.is_assembly {
        front_end = named_in_header(&invocation.program)?;
    }
    Ok(Some(Job { front_end, invocation, options }))
}

fn named_in_header(program: &Program) -> Result<&'static dyn FrontEnd, Failure> {
    let text = match program {
        Program::File { path, contents } => Source::decode(&path.to_string_lossy(), contents),
        Program::Text(text) => Source::decode("<string>", text.as_bytes()),
        Program::Module(_) => return Err(Failure::Usage("assembly cannot be run with -m".into())),
    };
    text.and_then(|text| lang::for_assembly(&text)).map_err(|error| Failure::Other(error.to_string()))
}

pub fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn front_end_of(file: &Path) -> Result<&'static dyn FrontEnd, Failure> {
    let known = OPTIONAL_LANGUAGES.iter().find(|(extension, _)| has_extension(file, extension));
    match (lang::for_file(file), known) {
        (None, Some((_, name))) => {
            Err(Failure::Usage(format!("can't run '{}': this build has no {name}", file.display())))
        }
        (found, _) => Ok(found.unwrap_or(FRONT_ENDS[0])),
    }
}

/// A program with no arguments but its name.
fn invoke(name: impl Into<OsString>, program: Program, folder: Option<path::PathBuf>) -> Invocation {
    Invocation { program, arguments: vec![name.into()], folder, executable: env::current_exe().ok() }
}

/// What a REPL starts from.
pub fn empty() -> Invocation {
    invoke("", Program::Text(String::new()), Some("".into()))
}

pub fn text(code: &str) -> Invocation {
    invoke("-c", Program::Text(code.into()), Some("".into()))
}

pub fn standard_input() -> Result<Invocation, Failure> {
    let mut contents = Vec::new();
    io::stdin().read_to_end(&mut contents).map_err(|error| unreadable("<stdin>".as_ref(), &error))?;
    Ok(invoke("-", Program::File { path: "<stdin>".into(), contents }, Some("".into())))
}

/// A file, or the `__main__` module of a folder.
pub fn file(given: &Path, front_end: &dyn FrontEnd) -> Result<Invocation, Failure> {
    let path = path::absolute(given).map_err(|error| unreadable(given, &error))?;
    match fs::read(&path) {
        Ok(contents) => {
            // A link to a script imports from beside the script.
            let folder = path.canonicalize().unwrap_or_else(|_| path.clone()).parent().map(Path::to_owned);
            Ok(invoke(given, Program::File { path, contents }, folder))
        }
        Err(_) if path.join("__main__").with_extension(front_end.extension()).is_file() => {
            Ok(invoke(given, Program::Module("__main__".into()), Some(path)))
        }
        Err(error) => Err(unreadable(&path, &error)),
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::Usage(format!("can't open file '{}': {error}", path.display()))
}
