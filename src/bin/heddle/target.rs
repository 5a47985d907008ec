//! Which program the command line names, and the words that belong to it.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::{env, fs, path};

use clap::{Arg, ArgMatches, ValueHint, value_parser};
use heddle::lang::python::{Invocation, Program};

use crate::session::Failure;

/// The extensions of the languages that this build cannot run.
const OTHER_LANGUAGES: &[(&str, &str)] = &[("ki", "Koskari"), ("kiwi", "Kiwi"), ("hasm", "Heddle assembly")];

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

/// What a REPL starts from.
pub fn empty() -> Invocation {
    Invocation { folder: Some("".into()), executable: env::current_exe().ok(), ..Program::Text(String::new()).into() }
}

/// The program that is named, if one is.
pub fn read(matches: &ArgMatches) -> Result<Option<Invocation>, Failure> {
    let words = |id| Some((id, matches.get_many::<OsString>(id)?.cloned().collect::<Vec<_>>()));
    let Some((id, mut arguments)) = ["code", "module", "file"].into_iter().find_map(words) else { return Ok(None) };
    // `-cCODE` ends the option at once, and leaves its words to the file's place.
    arguments.extend(words("file").filter(|_| id != "file").into_iter().flat_map(|(_, rest)| rest));
    let mut take_first = |label: &str| {
        let first = std::mem::replace(&mut arguments[0], label.into());
        first.into_string().map_err(|_| Failure::Usage(format!("the value of {label} is not UTF-8")))
    };
    let (program, folder) = match id {
        "code" => (Program::Text(take_first("-c")?), Some("".into())),
        "module" => (Program::Module(take_first("-m")?), env::current_dir().ok()),
        _ if arguments[0] == "-" => {
            let mut contents = Vec::new();
            io::stdin().read_to_end(&mut contents).map_err(|error| unreadable("<stdin>".as_ref(), &error))?;
            (Program::File { path: "<stdin>".into(), contents }, Some("".into()))
        }
        _ => file(arguments[0].as_ref(), matches.contains_id("lang"))?,
    };
    Ok(Some(Invocation { program, arguments, folder, ..empty() }))
}

fn file(given: &Path, is_language_chosen: bool) -> Result<(Program, Option<path::PathBuf>), Failure> {
    let other = OTHER_LANGUAGES.iter().find(|(extension, _)| given.extension().is_some_and(|own| own == *extension));
    if let Some((_, language)) = other.filter(|_| !is_language_chosen) {
        return Err(Failure::Usage(format!("can't run '{}': this build has no {language}", given.display())));
    }
    let path = path::absolute(given).map_err(|error| unreadable(given, &error))?;
    match fs::read(&path) {
        Ok(contents) => {
            // A link to a script imports from beside the script.
            let folder = path.canonicalize().unwrap_or_else(|_| path.clone()).parent().map(Path::to_owned);
            Ok((Program::File { path, contents }, folder))
        }
        Err(_) if path.join("__main__.py").is_file() => Ok((Program::Module("__main__".into()), Some(path))),
        Err(error) => Err(unreadable(&path, &error)),
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::Usage(format!("can't open file '{}': {error}", path.display()))
}
