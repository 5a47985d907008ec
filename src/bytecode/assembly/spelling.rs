//! How each instruction is written. The assembler, its printer and the listing all work from this table.

use super::function::Reader;
use super::scanner::Result;
use crate::bytecode::{
    Arguments, BinaryOp, Cell, CompareOp, ConstantId, FunctionId, FunctionKind, Instruction, Label, Local, NameId,
    Order, UnaryOp,
};

/// An operand of an instruction, whatever its type.
#[derive(Clone, Copy)]
pub(crate) enum Operand {
    Constant(ConstantId),
    Local(Local),
    Cell(Cell),
    Name(NameId),
    Function(FunctionId),
    Label(Label),
    Arguments(Arguments),
    Number(u32),
    /// The word for a selector, such as an operator.
    Word(&'static str),
}

/// The type of an operand.
trait Spelling: Sized {
    fn operand(self) -> Operand;
    fn read(reader: &mut Reader) -> Result<Self>;
}

/// A type with a word for each of its values.
pub(super) trait Selector: Copy + 'static {
    const WORDS: &[(&str, Self)];

    fn word(self) -> &'static str;
}

impl<T: Selector> Spelling for T {
    fn operand(self) -> Operand {
        Operand::Word(self.word())
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.scanner.choice(Self::WORDS)
    }
}

macro_rules! selectors {
    ($($type:ident: $($name:ident)*;)*) => {$(
        impl Selector for $type {
            const WORDS: &[(&str, Self)] = &[$((stringify!($name), Self::$name)),*];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }
        }
    )*};
}

selectors! {
    BinaryOp: Add Sub Mul Div FloorDiv Mod Pow MatMul Shl Shr And Or Xor DivMod;
    UnaryOp: Neg Pos Invert Abs;
    CompareOp: Lt Le Eq Ne Gt Ge;
    Order: ValueFirst ValueLast;
    FunctionKind: Plain Generator Coroutine AsyncGenerator;
}

impl Selector for bool {
    const WORDS: &[(&str, Self)] = &[("false", false), ("true", true)];

    fn word(self) -> &'static str {
        Self::WORDS[usize::from(self)].0
    }
}

macro_rules! operands {
    ($($type:ident => $variant:ident, $read:ident;)*) => {$(
        impl Spelling for $type {
            fn operand(self) -> Operand {
                Operand::$variant(self)
            }

            fn read(reader: &mut Reader) -> Result<Self> {
                reader.$read()
            }
        }
    )*};
}

operands! {
    ConstantId => Constant, constant;
    Local => Local, local;
    Cell => Cell, cell;
    NameId => Name, name;
    FunctionId => Function, function;
    Label => Label, label;
    Arguments => Arguments, arguments;
    u32 => Number, number;
}

macro_rules! instructions {
    ($($name:ident $(($first:ident $(, $second:ident)?))?)*) => {
        impl Instruction {
            /// The word that stands for it in assembly and in listings.
            pub fn mnemonic(self) -> &'static str {
                match self {
                    Self::Label(_) => "Label",
                    $(Self::$name { .. } => stringify!($name),)*
                }
            }

            /// Its operands, in the order that they are written.
            pub(crate) fn operands(self) -> Vec<Operand> {
                match self {
                    Self::Label(label) => vec![label.operand()],
                    $(Self::$name $(($first $(, $second)?))? => vec![$($first.operand() $(, $second.operand())?)?],)*
                }
            }
        }

        /// Reads the operands that follow a word, if it is a mnemonic.
        pub(super) fn read_instruction(mnemonic: &str, reader: &mut Reader) -> Result<Option<Instruction>> {
            Ok(Some(match mnemonic {
                $(stringify!($name) => {
                    $(
                        let $first = Spelling::read(reader)?;
                        $(let $second = reader.scanner.expect(',').and_then(|()| Spelling::read(reader))?;)?
                    )?
                    Instruction::$name $(($first $(, $second)?))?
                })*
                _ => return Ok(None),
            }))
        }

        #[cfg(test)]
        const MNEMONICS: &[&str] = &[$(stringify!($name)),*];
    };
}

instructions! {
    Constant(constant)
    LoadLocal(local) StoreLocal(local) DeleteLocal(local) ClearLocal(local)
    LoadCell(cell) StoreCell(cell) DeleteCell(cell) FreshCell(cell) PushCell(cell)
    LoadGlobal(name) StoreGlobal(name) DeleteGlobal(name)

    Pop Dup Pick(under) Swap Rotate(count)
    Jump(target) Branch(when, target) BranchKeep(when, target)
    Unary(op) Not Binary(op) InPlace(op) Compare(op) Is(truth) HasClass Contains(truth)

    GetAttr(name) SetAttr(name, order) DeleteAttr(name) LoadMethod(name) LoadSuperMethod(name)
    GetItem SetItem(order) DeleteItem Slice

    BuildSlice BuildList(count) BuildTuple(count) BuildSet(count) BuildDict(pairs) BuildString(count)
    Format FormatWith Collect(under) CollectEntry(under) Unpack(count) UnpackStar(before, after) Spread(limit)

    Iter ForNext(end) Send(end) Yield

    MakeFunction(function) MakeFunctionWithDefaults(function) Call(arguments) CallMethod(arguments) CallSpread
    Return TailReturn Save ReturnSaved

    Raise Reraise MatchException
    Capture(resumed) Abort LeavePrompt EnterMark LeaveMark
}

#[test]
fn the_manual_has_every_instruction() {
    let manual = include_str!("../../../docs/assembly.md");
    for mnemonic in MNEMONICS {
        assert!([' ', '`'].iter().any(|after| manual.contains(&format!("`{mnemonic}{after}"))), "{mnemonic}");
    }
}
