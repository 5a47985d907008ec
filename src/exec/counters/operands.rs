//! The types of a site's operands, in words.

use std::fmt::Write;

use crate::exec::prelude::*;
use crate::isa::{Encoding, Opcode};
use crate::profile::Operands;

/// A site's combinations beyond this many are counted together.
const MAX_KINDS: usize = 32;
const OTHERS: &str = "(others)";

/// How often each combination of types has been noted. It keeps names, so that it keeps no class alive.
#[derive(Clone, Default)]
pub(super) struct Tally {
    kinds: Vec<Operands>,
    scratch: String,
}

impl Tally {
    /// Notes the operands of a site that has not yet changed anything.
    pub fn add(&mut self, cx: &Context, at: Position) {
        self.scratch.clear();
        for (index, operand) in deciding_operands(at).enumerate() {
            self.scratch += if index == 0 { "" } else { ", " };
            describe(
                &mut self.scratch,
                cx,
                operand,
                matches!(at.site.form().opcode, Opcode::Call | Opcode::CallSpread),
            );
        }
        let is_new = |types: &str| self.kinds.iter().all(|kind| kind.types != types);
        let types = if self.kinds.len() >= MAX_KINDS && is_new(&self.scratch) { OTHERS } else { &self.scratch };
        match self.kinds.iter_mut().find(|kind| kind.types == types) {
            Some(kind) => kind.count += 1,
            None if types.is_empty() => {}
            None => self.kinds.push(Operands { types: types.to_owned(), count: 1 }),
        }
    }

    pub fn commonest_first(mut self) -> Vec<Operands> {
        self.kinds.sort_by_key(|kind| std::cmp::Reverse(kind.count));
        self.kinds
    }
}

/// The leading operands, on whose types an election turns.
fn deciding_operands(at: Position) -> impl Iterator<Item = Raw> {
    use Opcode::*;
    let form = at.site.form();
    let count = match form.opcode {
        GetItem | SetItem | DeleteItem | Contains => 2,
        Call | CallSpread | GetAttr | SetAttr | DeleteAttr | LoadMethod | Slice | Format | FormatWith | Collect => 1,
        Unpack | UnpackPair | UnpackStar | Iter | Next | Send | Test | Matches | Raise => 1,
        other if Opcode::BINARY.contains(&other) || Opcode::COMPARE.contains(&other) => 2,
        other => usize::from(Opcode::UNARY.contains(&other)),
    };
    form.operands.iter().take(count).filter_map(move |&(encoding, offset)| match encoding {
        Encoding::Slot => Some(at.frame.slots(at.site.word_at(offset)).get(0)),
        // SAFETY: the form says so.
        Encoding::Constant => Some(unsafe { at.site.read(offset) }),
        _ => None,
    })
}

fn describe(text: &mut String, cx: &Context, value: Raw, is_callee: bool) {
    let name_of = |class: Class| class.body(cx).name.text();
    _ = if let Some(class) = Class::exact(value) {
        write!(text, "class {}", name_of(class))
    } else if let Some(function) = Function::exact(value).filter(|_| is_callee) {
        write!(text, "{}()", function.body(cx).code.bytecode().qualified_name)
    } else if let Some(native) = Native::exact(value).filter(|_| is_callee) {
        write!(text, "{}()", native.definition().signature.name)
    } else if matches!(value.kind(), Kind::WideInt | Kind::BigInt) {
        write!(text, "{} (over 48 bits)", name_of(cx.unrooted_class_of(value)))
    } else {
        write!(text, "{}", name_of(cx.unrooted_class_of(value)))
    };
}
