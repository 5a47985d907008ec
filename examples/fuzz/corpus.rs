//! What inputs are made from: the programs under `tests`, and the words that their bytecode uses.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use heddle::bytecode::assembly::Assembly;
use heddle::bytecode::{Constant, Source};
use heddle::lang::bare::Bare;
use heddle::lang::{FRONT_ENDS, FrontEnd};
use heddle::{Str, Tier};

use crate::execute;
use crate::target::Target;

/// Longer programs are not turned into assembly, where they would make slow cases.
const MAX_ASSEMBLED_BYTES: usize = 2500;

/// The material for one language.
pub struct Shelf {
    pub front_end: &'static dyn FrontEnd,
    /// Source for a compiler's target, and assembly for the others.
    pub programs: Vec<String>,
    pub builtins: Vec<String>,
    pub names: Vec<String>,
    pub helpers: Vec<String>,
}

pub struct Corpus(pub Vec<Shelf>);

impl Corpus {
    pub fn read(target: Target) -> io::Result<Self> {
        let mut files = Vec::new();
        list(Path::new("tests"), &mut files)?;
        // A seed has to mean the same on any file system.
        files.sort();
        let shelves = match target {
            Target::Compiler(front_end) => vec![Shelf::of_source(front_end, &files)],
            _ => {
                let front_ends = FRONT_ENDS.iter().copied().chain([&Bare as &dyn FrontEnd]);
                let mut shelves: Vec<_> =
                    front_ends.map(|front_end| Shelf::of_source(front_end, &files).assembled()).collect();
                // Some helpers are the core's, and one language has those of another that it runs on.
                let helpers: BTreeSet<_> = shelves.iter().flat_map(|shelf| shelf.helpers.clone()).collect();
                shelves.iter_mut().for_each(|shelf| shelf.helpers = helpers_of(shelf.front_end, &helpers));
                shelves
            }
        };
        Ok(Self(shelves))
    }
}

fn list(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            path if path.is_dir() => list(&path, files)?,
            path => files.push(path),
        }
    }
    Ok(())
}

fn helpers_of(front_end: &dyn FrontEnd, names: &BTreeSet<String>) -> Vec<String> {
    let found = execute::in_vm(front_end, Tier::Generic, |cx| {
        Ok(names.iter().filter(|&name| cx.constant(&Constant::Helper(name.clone())).is_ok()).cloned().collect())
    });
    found.unwrap_or_default()
}

impl Shelf {
    fn of_source(front_end: &'static dyn FrontEnd, files: &[PathBuf]) -> Self {
        let own = files.iter().filter(|file| file.extension().is_some_and(|found| found == front_end.extension()));
        let programs = own.filter_map(|file| fs::read_to_string(file).ok()).collect();
        Self { front_end, programs, builtins: Vec::new(), names: Vec::new(), helpers: Vec::new() }
    }

    fn assembled(self) -> Self {
        let (front_end, mut programs) = (self.front_end, Vec::new());
        let (mut builtins, mut names, mut helpers) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for program in &self.programs {
            let compiled = execute::in_vm(front_end, Tier::Generic, |cx| {
                let main = front_end.compile(cx, &Source::new("corpus", program))?;
                // Compiling may add to them. A name with an address in it would differ from run to run.
                let known = front_end.builtins(cx)?.entries(cx).filter_map(|(name, _)| Str::of(name));
                builtins.extend(known.map(|name| name.to_string()).filter(|name| !name.contains(char::is_numeric)));
                Ok(main)
            });
            let Some(main) = compiled else { continue };
            for function in main.with_nested() {
                names.extend(function.names.iter().cloned());
                helpers.extend(function.constants.iter().filter_map(|constant| match constant {
                    Constant::Helper(name) => Some(name.clone()),
                    _ => None,
                }));
            }
            if program.len() <= MAX_ASSEMBLED_BYTES {
                programs.push(Assembly { language: front_end.name().into(), main }.to_string());
            }
        }
        let [builtins, names, helpers] = [builtins, names, helpers].map(Vec::from_iter);
        Self { front_end, programs, builtins, names, helpers }
    }
}
