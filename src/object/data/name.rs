//! Interned strings, which compare by identity.

use std::cell::RefCell;
use std::fmt;

use hashbrown::HashTable;

use super::string::hash_bytes;
use crate::bytecode::{BinaryOp, CompareOp, UnaryOp};
use crate::heap::is_marked;
use crate::object::*;
use crate::text::Text;

/// The one interned string with its text. Attributes and globals are looked up by these.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Name<'v>(Str<'v>);

impl<'v> Name<'v> {
    /// The name as a string.
    #[inline(always)]
    pub fn as_str(self) -> Str<'v> {
        self.0
    }

    /// The text.
    pub fn text(self) -> &'v Text {
        self.0.text()
    }

    #[inline(always)]
    pub(crate) fn erase(self) -> Name<'static> {
        Name(self.0.erase())
    }

    /// The name, if the value is an interned string.
    #[inline(always)]
    pub fn exact(value: Value<'v>) -> Option<Self> {
        Str::exact(value).filter(|string| string.header().is_some_and(|header| header.has(Flag::Interned))).map(Self)
    }
}

impl<'v> std::ops::Deref for Name<'v> {
    type Target = Value<'v>;

    #[inline(always)]
    fn deref(&self) -> &Value<'v> {
        &self.0
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

macro_rules! specials {
    ($($variant:ident $name:literal)*) => {
        /// A method name that the data model gives a meaning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Special {
            $(#[doc = concat!("`__", $name, "__`")] $variant,)*
        }

        impl Special {
            const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) const COUNT: usize = Self::ALL.len();

            /// The name.
            pub fn text(self) -> &'static str {
                [$(concat!("__", $name, "__")),*][self as usize]
            }
        }
    };
}

// The operator groups come first, in the order of their selectors.
specials! {
    Add "add" Sub "sub" Mul "mul" Div "truediv" FloorDiv "floordiv" Mod "mod" Pow "pow" MatMul "matmul"
    Shl "lshift" Shr "rshift" And "and" Or "or" Xor "xor" DivMod "divmod"
    RAdd "radd" RSub "rsub" RMul "rmul" RDiv "rtruediv" RFloorDiv "rfloordiv" RMod "rmod" RPow "rpow"
    RMatMul "rmatmul" RShl "rlshift" RShr "rrshift" RAnd "rand" ROr "ror" RXor "rxor" RDivMod "rdivmod"
    IAdd "iadd" ISub "isub" IMul "imul" IDiv "itruediv" IFloorDiv "ifloordiv" IMod "imod" IPow "ipow"
    IMatMul "imatmul" IShl "ilshift" IShr "irshift" IAnd "iand" IOr "ior" IXor "ixor" IDivMod "idivmod"
    Lt "lt" Le "le" Eq "eq" Ne "ne" Gt "gt" Ge "ge"
    Neg "neg" Pos "pos" Invert "invert" Abs "abs"
    Bool "bool" Len "len" Hash "hash" Index "index" Int "int" Float "float" Str "str" Repr "repr" Format "format"
    GetItem "getitem" SetItem "setitem" DelItem "delitem" Contains "contains" Missing "missing"
    ClassGetItem "class_getitem" Iter "iter" Next "next"
    GetAttribute "getattribute" GetAttr "getattr" SetAttr "setattr" DelAttr "delattr"
    Get "get" Set "set" Delete "delete"
    Call "call" New "new" Init "init" Del "del"
    Await "await" AsyncIter "aiter" AsyncNext "anext"
    Enter "enter" Exit "exit" InstanceCheck "instancecheck" SubclassCheck "subclasscheck" Class "class"
}

impl Special {
    /// The method of the left operand.
    pub fn binary(op: BinaryOp) -> Self {
        Self::ALL[op as usize]
    }

    /// The method of the right operand.
    pub fn reflected(op: BinaryOp) -> Self {
        Self::ALL[Self::RAdd as usize + op as usize]
    }

    /// The method that updates the left operand.
    pub fn in_place(op: BinaryOp) -> Self {
        Self::ALL[Self::IAdd as usize + op as usize]
    }

    /// The method of a comparison.
    pub fn compare(op: CompareOp) -> Self {
        Self::ALL[Self::Lt as usize + op as usize]
    }

    /// The method of a unary operator.
    pub fn unary(op: UnaryOp) -> Self {
        Self::ALL[Self::Neg as usize + op as usize]
    }
}

pub(crate) struct Strings {
    /// Weak: a name that nothing else holds leaves the table.
    interned: RefCell<HashTable<Name<'static>>>,
    ascii: [Raw; 128],
    specials: [Raw; Special::ALL.len()],
}

/// The table picks buckets by the high bits too, which a 32-bit hash lacks.
fn spread(hash: i64) -> u64 {
    (hash as u64).wrapping_mul(0x1_0000_0001)
}

impl Strings {
    pub fn new() -> Self {
        let interned = RefCell::new(HashTable::with_capacity(800));
        Self { interned, ascii: [Value::NONE; _], specials: [Value::NONE; _] }
    }

    /// The string of one ASCII character, which is never collected.
    #[inline(always)]
    pub fn ascii(&self, point: u32) -> Option<Str<'static>> {
        // SAFETY: `intern_common_strings` fills the table before anything reads it.
        self.ascii.get(point as usize).map(|&string| unsafe { Str::assume(string) })
    }

    pub fn trace(&self, marker: &mut Marker) {
        marker.mark_all(&self.ascii);
        marker.mark_all(&self.specials);
    }

    pub fn forget_the_dead(&mut self) {
        self.interned.get_mut().retain(|name| is_marked(**name));
    }
}

impl<'v> Context<'v> {
    pub(crate) fn intern_common_strings(&mut self) {
        for byte in 0..128 {
            self.strings.ascii[usize::from(byte)] = self.name(Text::from_encoded(&[byte])).raw();
        }
        for &special in Special::ALL {
            self.strings.specials[special as usize] = self.name(special.text()).raw();
        }
    }

    /// The name with this text.
    pub fn name(&self, text: impl AsRef<Text>) -> Name<'v> {
        let text = text.as_ref();
        self.find_name(text, hash_bytes(text.as_bytes()).into(), || self.fresh_str(text))
    }

    /// The name with a string's text.
    #[inline]
    pub fn intern(&self, string: Str) -> Name<'v> {
        match Name::exact(*string) {
            Some(name) => Name(name.0.pin(self)),
            None => self.find_name(string.text(), string.hash(), || string.erase()),
        }
    }

    fn find_name(&self, text: &Text, hash: i64, make: impl FnOnce() -> Str<'static>) -> Name<'v> {
        let mut interned = self.strings.interned.borrow_mut();
        let entry = interned.entry(spread(hash), |name| name.text() == text, |name| spread(name.0.hash()));
        let name = entry.or_insert_with(|| {
            let string = make();
            string.sizes().hash.set(hash as u32);
            string.header().inspect(|header| header.set(Flag::Interned, true));
            Name(string)
        });
        Name(name.get().0.pin(self))
    }

    /// The name of a special method.
    #[inline(always)]
    pub fn special(&self, special: Special) -> Name<'v> {
        // SAFETY: `intern_common_strings` fills the table before anything reads it.
        Name(unsafe { Str::assume(self.strings.specials[special as usize]) })
    }
}
