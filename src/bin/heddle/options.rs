//! The options that every subcommand which runs a program takes.

use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use heddle::lang::FRONT_ENDS;
use heddle::{Limits, Tier};

/// What `--lang` calls assembly, whose header then names the front end.
const ASSEMBLY: &str = "assembly";

/// How to run a program.
pub struct Options {
    pub limits: Limits,
    pub sandbox: bool,
    pub tier: Tier,
    /// Whether the program is assembly for its front end, and not source.
    pub is_assembly: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { limits: Limits::default(), sandbox: false, tier: Tier::Typed, is_assembly: false }
    }
}

impl Options {
    pub fn arguments() -> impl IntoIterator<Item = Arg> {
        let option = |name: &'static str, value: &'static str| Arg::new(name).long(name).value_name(value);
        let languages =
            PossibleValuesParser::new(FRONT_ENDS.iter().map(|front_end| front_end.name()).chain([ASSEMBLY]));
        [
            option("lang", "LANGUAGE").value_parser(languages).help("The language, whatever the file's extension"),
            option("tier", "TIER").value_parser(["0", "1", "2"]).help("Specialise code no further than this"),
            Arg::new("sandbox")
                .long("sandbox")
                .action(ArgAction::SetTrue)
                .help("Deny files and the environment, but for imports from the program's folder"),
            option("time-limit", "SECONDS").value_parser(seconds).help("Stop after this much wall-clock time"),
            option("memory-limit", "SIZE").value_parser(bytes).help("Stop if live data outgrows this, such as 256MB"),
            option("fuel", "N").value_parser(value_parser!(u64)).help("Stop after this many calls and loop passes"),
        ]
    }

    pub fn read(matches: &ArgMatches) -> Self {
        let limits = Limits {
            time: matches.get_one("time-limit").copied(),
            memory: matches.get_one("memory-limit").copied(),
            fuel: matches.get_one("fuel").copied(),
        };
        let tier = match matches.get_one::<String>("tier").map(String::as_str) {
            Some("0") => Tier::Generic,
            Some("1") => Tier::Elected,
            _ => Self::default().tier,
        };
        let is_assembly = matches.get_one::<String>("lang").is_some_and(|name| name == ASSEMBLY);
        Self { limits, tier, is_assembly, sandbox: matches.get_flag("sandbox") }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or("expected seconds, such as 2 or 0.5")
}

/// Each unit is 1,024 of the one before.
fn bytes(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size in bytes, KB, MB or GB, such as 256MB";
    let number = text.trim_end_matches(char::is_alphabetic);
    let shift = match text[number.len()..].to_ascii_uppercase().as_str() {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 10,
        "M" | "MB" | "MIB" => 20,
        "G" | "GB" | "GIB" => 30,
        _ => return Err(EXPECTED),
    };
    let count = number.trim().parse::<f64>().ok().filter(|count| *count >= 0.0).ok_or(EXPECTED)?;
    Ok((count * f64::from(1 << shift)) as usize)
}

#[test]
fn sizes_and_times_are_read_as_people_write_them() {
    assert_eq!(["256MB", "256 mb", "0.25G", "262144KiB", "268435456"].map(bytes), [Ok(256 << 20); 5]);
    assert!(["", "MB", "-1MB", "1,5GB", "12 parsecs"].into_iter().all(|text| bytes(text).is_err()));
    assert_eq!(["0.5", "0.5s"].map(seconds), [Ok(Duration::from_millis(500)); 2]);
    assert!(["-1", "nan", "soon"].into_iter().all(|text| seconds(text).is_err()));
}
