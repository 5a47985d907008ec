//! What Kiwi knows of a function beyond its bytecode. It is kept as the bytecode's documentation constant.

use heddle::bytecode::{Bytecode, Constant};
use heddle::text::Text;

use crate::lang::kiwi::syntax::tree::{Declaration, Function, Kind, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lang::kiwi) enum Flavor {
    /// A file, or the body of a package.
    TopLevel,
    Function,
    /// It takes any number of arguments.
    Lambda,
    /// Its first parameter is `@`.
    Method,
    /// It stands in a struct for a decorated method, and takes `@` and any other arguments.
    Forwarder,
}

/// A view of that constant. Bytecode from another compiler reads as a plain function.
#[derive(Clone, Copy)]
pub(in crate::lang::kiwi) struct Traits<'b>(&'b [Constant]);

/// One of the parameters that the source lists.
pub(in crate::lang::kiwi) struct Parameter<'b> {
    pub hint: &'b Text,
    /// Its default, which reads as null unless it is a literal.
    pub default: Option<&'b Constant>,
}

fn text(constant: Option<&Constant>) -> &Text {
    if let Some(Constant::Str(text)) = constant { text } else { "".as_ref() }
}

fn items(constant: Option<&Constant>) -> &[Constant] {
    if let Some(Constant::Tuple(items)) = constant { items } else { &[] }
}

impl<'b> Traits<'b> {
    const FLAVORS: [Flavor; 5] =
        [Flavor::TopLevel, Flavor::Function, Flavor::Lambda, Flavor::Method, Flavor::Forwarder];

    pub fn encode(flavor: Flavor, package: &str, owner: &str, function: &Function) -> Constant {
        let parameter = |declaration: &Declaration| {
            let default = declaration.value.as_ref().map(|value| match &value.kind {
                Kind::Literal(literal) if !matches!(literal, Constant::Bytes(_)) => literal.clone(),
                _ => Constant::None,
            });
            Constant::Tuple([Constant::str(declaration.hint.join("|").as_str())].into_iter().chain(default).collect())
        };
        let Modifiers { is_static, is_private, is_abstract } = function.modifiers;
        Constant::Tuple(vec![
            Constant::int(flavor as u8),
            Constant::Tuple(function.parameters.iter().map(parameter).collect()),
            Constant::str(function.returns.join("|").as_str()),
            Constant::str(package),
            Constant::str(owner),
            Constant::Tuple([is_static, is_private, is_abstract].map(Constant::Bool).into()),
        ])
    }

    pub fn of(bytecode: &'b Bytecode) -> Self {
        Self(items(bytecode.doc.as_ref()))
    }

    pub fn flavor(self) -> Flavor {
        let Some(Constant::Int(index)) = self.0.first() else { return Flavor::Function };
        usize::try_from(index).ok().and_then(|index| Self::FLAVORS.get(index).copied()).unwrap_or(Flavor::Function)
    }

    /// How many parameters come before those that the source lists.
    pub fn hidden_parameters(self) -> usize {
        matches!(self.flavor(), Flavor::Method | Flavor::Forwarder).into()
    }

    pub fn parameter(self, index: usize) -> Parameter<'b> {
        let parts = items(items(self.0.get(1)).get(index));
        Parameter { hint: text(parts.first()), default: parts.get(1) }
    }

    /// The hint for its result.
    pub fn returns(self) -> &'b Text {
        text(self.0.get(2))
    }

    /// The package that it is written in, or nothing.
    pub fn package(self) -> &'b Text {
        text(self.0.get(3))
    }

    /// The struct that it is written in, or nothing.
    pub fn owner(self) -> &'b Text {
        text(self.0.get(4))
    }

    pub fn modifiers(self) -> Modifiers {
        let flag = |index| items(self.0.get(5)).get(index).is_some_and(Constant::is_true);
        Modifiers { is_static: flag(0), is_private: flag(1), is_abstract: flag(2) }
    }
}
