//! Assembly as a front end's input.

use std::sync::Arc;

use heddle::bytecode::{Source, SourceError, Verified, assembly};
use heddle::{Context, Result};

use super::{FRONT_ENDS, FrontEnd, bare, syntax_error};

/// About how much memory assembling takes for each byte of text.
const BYTES_PER_ASSEMBLY_BYTE: usize = 16;

/// The front end that the header of some assembly names: one in [`FRONT_ENDS`], or [`Bare`](bare::Bare).
pub fn for_assembly(text: &Source) -> std::result::Result<&'static dyn FrontEnd, SourceError> {
    let (name, offset) = assembly::language_of(text)?;
    let known = FRONT_ENDS.iter().copied().chain([&bare::Bare as &dyn FrontEnd]);
    known.clone().find(|front_end| front_end.name() == name).ok_or_else(|| {
        let names: Vec<_> = known.map(|front_end| front_end.name()).collect();
        text.error(offset, format!("there is no language {name}: this build has {}", names.join(", ")))
    })
}

/// Reads assembly that names a front end, within the VM's limits. [`FrontEnd::assemble`] does this by default.
pub fn assemble(front_end: &(impl FrontEnd + ?Sized), cx: &mut Context, text: &Arc<Source>) -> Result<Verified> {
    let (language, offset) = assembly::language_of(text).map_err(|error| syntax_error(cx, &error))?;
    if language != front_end.name() {
        return Err(syntax_error(cx, &text.error(offset, format!("expected the language {}", front_end.name()))));
    }
    cx.reserve(text.text().len(), BYTES_PER_ASSEMBLY_BYTE)?;
    let program = assembly::assemble(text).map_err(|error| syntax_error(cx, &error))?;
    cx.check_time().map(|()| program.main)
}
