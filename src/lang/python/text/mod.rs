//! Strings, formatting and codecs.

pub(super) mod algorithms;
mod codecs;
mod convert;
mod format;
pub(crate) mod output;
mod position;
mod quote;
mod string;
mod template;
pub(super) mod unicode;

use heddle::classes;

use super::Area;
pub(super) use codecs::{CodecName, decode, encode};
pub(crate) use convert::{guarded_repr, repr, start_str, to_str, write_repr};
pub(super) use format::{
    Numeral, Specification, format_complex, format_float, format_int, percent_format_bytes, start_format,
};
pub(super) use position::line_and_column;

pub(super) static AREA: Area = Area {
    members: &[(&classes::STR, string::MEMBERS)],
    helpers: &[convert::ConversionHelpers::ALL, template::TemplateHelpers::ALL],
    functions: &[convert::TextFunctions::ALL],
    classes: &[&classes::STR],
    modules: &[&codecs::MODULE, &template::MODULE, &unicode::MODULE],
};
