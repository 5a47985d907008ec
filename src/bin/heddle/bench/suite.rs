//! The programs to run: a built-in suite, a folder or a manifest.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use heddle::bytecode::assembly;
use heddle::lang;
use serde_json::Value;

use super::contender::Contender;
use crate::session::Failure;
use crate::target::has_extension;

/// A program's file name, its source and its output.
type Embedded = (&'static str, &'static str, &'static str);

macro_rules! embedded {
    ($extension:literal: $($name:ident)*) => {
        &[$((
            concat!(stringify!($name), ".", $extension),
            include_str!(concat!("../../../../perf/workloads/", stringify!($name), ".", $extension)),
            include_str!(concat!("../../../../perf/workloads/", stringify!($name), ".out")),
        )),*]
    };
}

/// A suite for each language.
const BUILT_IN: &[(&str, &[Embedded])] = &[
    #[cfg(feature = "python")]
    (
        "python",
        embedded!("py": closures collatz errors fib generators mandelbrot matmul methods particles sieve trees words),
    ),
    #[cfg(feature = "koskari")]
    (
        "koskari",
        embedded!("ki": callcc closures collatz errors fib generators mandelbrot match_pairs matmul methods particles shift_reset sieve trees words),
    ),
    #[cfg(feature = "kiwi")]
    (
        "kiwi",
        embedded!("kiwi": closures collatz errors fib generators mandelbrot matmul methods particles sieve trees words),
    ),
];

#[derive(Default)]
pub struct Suite {
    pub programs: Vec<Program>,
    pub environment: Vec<(String, String)>,
    pub against: Vec<Contender>,
}

pub struct Program {
    pub name: String,
    /// Absolute. It runs in the folder of this file.
    pub file: PathBuf,
    pub arguments: Vec<String>,
    /// What it must print. Without that, it times itself and prints lines of `NAME SECONDS`.
    pub output: Option<Vec<u8>>,
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| format!("can't read '{}': {error}", path.display()))
}

pub fn read_json(path: &Path) -> Result<Value, String> {
    serde_json::from_slice(&read(path)?).map_err(|error| format!("it is not JSON: {error}"))
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Suite {
    /// A built-in suite is written to `scratch`, where other interpreters can read it.
    pub fn find(name: &Path, scratch: &Path) -> Result<Self, Failure> {
        let path = path::absolute(name)?;
        let suite = if let Some((_, programs)) = BUILT_IN.iter().find(|(known, _)| name.as_os_str() == *known) {
            for (file, source, output) in *programs {
                fs::write(scratch.join(file), source)?;
                fs::write(scratch.join(file).with_extension("out"), output)?;
            }
            Self::in_folder(scratch)
        } else if path.is_dir() {
            Self::in_folder(&path)
        } else if path.exists() {
            Self::in_manifest(&path)
        } else {
            let names: Vec<_> = BUILT_IN.iter().map(|(name, _)| *name).collect();
            Err(format!("it is no folder, manifest or built-in suite ({})", names.join(", ")))
        };
        suite.map_err(|reason| Failure::Usage(format!("can't use the suite '{}': {reason}", name.display())))
    }

    pub fn keep_matching(&mut self, filters: &[&String]) -> Result<(), Failure> {
        self.programs.retain(|program| filters.is_empty() || filters.iter().any(|text| program.name.contains(*text)));
        if self.programs.is_empty() { Err(Failure::Usage("no program matches the filter".into())) } else { Ok(()) }
    }

    /// Each file that has an `.out` file beside it, and is in a language that this build has.
    fn in_folder(folder: &Path) -> Result<Self, String> {
        let entries = fs::read_dir(folder).map_err(|error| format!("can't read '{}': {error}", folder.display()))?;
        let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        let is_runnable = |file: &Path| lang::for_file(file).is_some() || has_extension(file, assembly::EXTENSION);
        files.retain(|file| is_runnable(file) && file.with_extension("out").is_file());
        files.sort();
        if files.is_empty() {
            return Err("it has no program with an .out file beside it".into());
        }
        let program = |file: &PathBuf| {
            // One program may be there in several languages, which share its output.
            let has_twin = files.iter().any(|other| other != file && other.file_stem() == file.file_stem());
            Ok(Program {
                name: if has_twin { file.file_name().unwrap_or_default().display().to_string() } else { stem(file) },
                output: Some(read(&file.with_extension("out"))?),
                file: file.clone(),
                arguments: Vec::new(),
            })
        };
        Ok(Self { programs: files.iter().map(program).collect::<Result<_, String>>()?, ..Self::default() })
    }

    fn in_manifest(path: &Path) -> Result<Self, String> {
        let (document, here) = (read_json(path)?, path.parent().unwrap_or(path));
        let manifest = Fields::of(&document, here, &["folder", "programs", "self_timed", "environment", "against"])?;
        let folder = here.join(manifest.text("folder")?.unwrap_or_default());
        let is_self_timed = manifest.get("self_timed", Value::as_bool, "true or false")?.unwrap_or(false);
        let mut suite = if manifest.list("programs")?.is_empty() { Self::in_folder(&folder)? } else { Self::default() };
        for entry in manifest.list("programs")? {
            let fields = Fields::of(entry, here, &["file", "name", "arguments", "output"])?;
            let file = folder.join(fields.text("file")?.ok_or("a program needs a \"file\"")?);
            read(&file)?;
            let output =
                fields.text("output")?.map_or_else(|| file.with_extension("out"), |output| folder.join(output));
            let name = fields.text("name")?.unwrap_or_else(|| stem(&file));
            if suite.programs.iter().any(|program| program.name == name) {
                return Err(format!("two programs are named '{name}'"));
            }
            let output = (!is_self_timed).then(|| read(&output)).transpose()?;
            suite.programs.push(Program { name, file, arguments: fields.texts("arguments")?, output });
        }
        for (name, value) in manifest.get("environment", Value::as_object, "an object")?.into_iter().flatten() {
            suite.environment.push((name.clone(), manifest.expand(value, name)?));
        }
        for entry in manifest.list("against")? {
            let fields = Fields::of(entry, here, &["command", "files"])?;
            let command = fields.text("command")?.ok_or("an entry of \"against\" needs a \"command\"")?;
            let contender =
                Contender::new(&command, here).map_err(|_| format!("can't read the command '{command}'"))?;
            suite.against.push(contender.with_twins(fields.texts("files")?));
        }
        Ok(suite)
    }
}

/// An object in a manifest.
struct Fields<'a> {
    object: &'a Value,
    /// The manifest's folder.
    here: &'a Path,
}

impl<'a> Fields<'a> {
    fn of(object: &'a Value, here: &'a Path, known: &[&str]) -> Result<Self, String> {
        let mut keys = object.as_object().ok_or_else(|| format!("expected an object, not {object}"))?.keys();
        match keys.find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(format!("\"{key}\" is not one of {}", known.join(", "))),
            None => Ok(Self { object, here }),
        }
    }

    fn get<T>(&self, key: &str, convert: fn(&'a Value) -> Option<T>, expected: &str) -> Result<Option<T>, String> {
        self.object.get(key).map(|value| convert(value).ok_or(format!("\"{key}\" must be {expected}"))).transpose()
    }

    fn list(&self, key: &str) -> Result<&'a [Value], String> {
        Ok(self.get(key, Value::as_array, "a list")?.map_or(&[], Vec::as_slice))
    }

    fn text(&self, key: &str) -> Result<Option<String>, String> {
        self.object.get(key).map(|value| self.expand(value, key)).transpose()
    }

    fn texts(&self, key: &str) -> Result<Vec<String>, String> {
        self.list(key)?.iter().map(|value| self.expand(value, key)).collect()
    }

    /// Replaces `${HERE}` with the manifest's folder, and any other `${NAME}` with an environment variable.
    fn expand(&self, value: &Value, key: &str) -> Result<String, String> {
        let (mut rest, mut expanded) = (value.as_str().ok_or(format!("\"{key}\" must hold text"))?, String::new());
        while let Some((before, (name, after))) = rest.split_once("${").and_then(|(a, b)| Some((a, b.split_once('}')?)))
        {
            let value = if name == "HERE" { Ok(self.here.display().to_string()) } else { env::var(name) };
            expanded += before;
            expanded += &value.map_err(|_| format!("it needs the environment variable {name}"))?;
            rest = after;
        }
        Ok(expanded + rest)
    }
}
