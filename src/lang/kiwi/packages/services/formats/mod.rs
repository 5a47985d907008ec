//! The packages that read and write data formats.

mod csv;
mod dotenv;
mod json;
mod protobuf;
mod schema;
mod xml;
mod yaml;

pub(super) use self::json::{Layout, to_json};
use super::files::{FilePath, read_named_bytes, read_named_text, write_bytes};
use super::system::{set_variable, variable};
use super::*;
use crate::lang::kiwi::value::check_nesting;

/// What the pipelines of `csv`, `json` and `xml` share.
pub(super) static SOURCES: Package = Package {
    natives: &[schema::Schemas::ALL],
    source: include_str!("sources.kiwi"),
    structs: &["SourcePipeline"],
    ..Package::new("_sources")
};

pub(super) static CSV: Package = Package {
    natives: &[csv::Csv::ALL],
    source: include_str!("csv.kiwi"),
    structs: &["CsvPipeline"],
    ..Package::new("csv")
};

pub(super) static DOTENV: Package = Package { natives: &[dotenv::Dotenv::ALL], ..Package::new("dotenv") };

pub(super) static JSON: Package = Package {
    natives: &[json::Json::ALL],
    source: include_str!("json/json.kiwi"),
    structs: &["JsonPipeline"],
    ..Package::new("json")
};

pub(super) static PROTOBUF: Package = Package { natives: &[protobuf::Protobuf::ALL], ..Package::new("protobuf") };

pub(super) static XML: Package = Package {
    natives: &[xml::Xml::ALL],
    source: include_str!("xml.kiwi"),
    structs: &["XmlNode", "XmlPipeline"],
    ..Package::new("xml")
};

pub(super) static YAML: Package = Package { natives: &[yaml::Yaml::ALL], ..Package::new("yaml") };

/// Raises an error about a place in a document.
#[cold]
fn raise_at(cx: &Context, name: &str, document: &str, offset: usize, message: impl std::fmt::Display) -> Thrown {
    let place = bytecode::Source::new(name, document).locate(offset.try_into().unwrap_or(u32::MAX));
    raise(cx, name, format!("{message} at line {}, column {}.", place.line, place.column + 1))
}

/// Starts a line that is indented by two spaces for each level.
fn indent(cx: &mut Context, out: &mut TextBuf, depth: usize) -> Result<()> {
    (0..depth).try_for_each(|_| value::append(cx, out, "  "))
}
