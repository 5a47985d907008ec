//! The packages for data formats, files, processes and tasks.
//!
//! All that they do outside the VM goes through the host, and what safe mode forbids first passes [`permit`].

mod codecs;
mod convert;
mod files;
mod formats;
mod network;
mod system;
mod tasks;
mod transfer;

use std::io;

use heddle::text::TextBuf;
use heddle::*;

use self::convert::{Binary, Utf8, decode_document, decode_text, lines_of, strings_of};
pub(crate) use self::tasks::finish_tasks;
use self::transfer::{Attempt, Failure, OrRaise, PIECE_BYTES, extend, read_all, read_pieces, write_all};
use super::Package;
use crate::lang::kiwi::value::{self, Callable, Integer, View, hashmap, invalid_operation, raise, view};
use crate::lang::kiwi::{calendar, runtime};

static FAKER: Package = Package { source: include_str!("faker.kiwi"), ..Package::new("faker") };

pub(super) static PACKAGES: &[&Package] = &[
    &codecs::COMPRESS,
    &codecs::CRYPTO,
    &codecs::ENCODE,
    &FAKER,
    &files::FIO,
    &files::PATH,
    &files::WATCH,
    &formats::CSV,
    &formats::DOTENV,
    &formats::JSON,
    &formats::PROTOBUF,
    &formats::SOURCES,
    &formats::XML,
    &formats::YAML,
    &network::CURL,
    &network::HTTP,
    &network::HTTPSERVER,
    &network::SMTP,
    &network::SOCKET,
    &network::SQLITE,
    &network::TLS,
    &network::UDP,
    &system::CONSOLE,
    &system::ENV,
    &system::IPC,
    &system::SIGNAL,
    &system::STDIN,
    &system::SYS,
    &tasks::TASK,
];

/// Refuses a feature in safe mode.
fn permit(cx: &mut Context, feature: &str) -> Result<()> {
    if cx.state::<runtime::Settings>().safe_mode {
        return Err(raise(cx, "SafeModeError", format!("'{feature}' is not available in safe mode.")));
    }
    Ok(())
}
