//! The words that the opcode table is written in.
//!
//! Bodies and electors are calls of functions in `exec::ops`. They can name the operands, `cx`,
//! `cache`, `at` (the frame, and the end of the site) and, in an elector, `election`.

use proc_macro2::TokenStream;

/// Where an operand comes from, and so how it is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A value in the frame.
    Slot,
    /// A value in the site.
    Constant,
    /// No value.
    Absent,
    /// An interned string in the site.
    Name,
    /// The address of one or more slots.
    Address,
    Number,
    /// The cost of putting a frame above the live slots.
    Reach,
    Flag,
}

#[derive(Clone)]
pub struct Operand {
    pub name: &'static str,
    pub origins: &'static [Origin],
}

macro_rules! operands {
    ($($(#[$doc:meta])* $function:ident: $($origin:ident)|+;)*) => {$(
        $(#[$doc])*
        pub fn $function(name: &'static str) -> Operand {
            Operand { name, origins: &[$(Origin::$origin),+] }
        }
    )*};
}

operands! {
    slot: Slot;
    /// A slot or a constant, with a form for each.
    read: Slot | Constant;
    optional: Slot | Absent;
    constant: Constant;
    name: Name;
    address: Address;
    number: Number;
    reach: Reach;
    flag: Flag;
}

/// What a family's cases return.
#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    /// `Fast<()>`
    Nothing,
    /// `Fast<Raw>`, which is stored.
    Value,
    /// `Fast<bool>`, which is stored or decides a jump.
    Truth,
    /// `Fast<Option<Raw>>`: an item, which is stored before a jump, or the end.
    Item,
    /// `Fast<()>`, and then it jumps.
    Jump,
}

#[derive(Clone)]
pub struct Case {
    pub name: &'static str,
    /// Operands, and the `Guard` types that they must have.
    pub guards: Vec<(&'static str, TokenStream)>,
    /// Operands, and the only origin that each may have.
    pub origins: Vec<(&'static str, Origin)>,
    pub body: TokenStream,
    /// What else must hold for it to be elected. This fills in the cache.
    pub elect: Option<TokenStream>,
    /// Whether a site that has no case can elect it.
    pub is_fresh: bool,
    /// The cases whose misses elect it at once.
    pub after: &'static [&'static str],
    pub is_wide: bool,
    pub transfers: bool,
    pub is_typed: bool,
    pub is_real: bool,
}

/// `case!(Name(operand: Guard, …) => body)`
macro_rules! case {
    ($name:ident $(($($operand:ident: $guard:ty),*))? => $($body:tt)+) => {
        $crate::generate::model::Case {
            name: stringify!($name),
            guards: vec![$($((stringify!($operand), quote::quote!($guard))),*)?],
            body: quote::quote!($($body)+),
            origins: Vec::new(),
            elect: None,
            is_fresh: true,
            after: &[],
            is_wide: false,
            transfers: false,
            is_typed: false,
            is_real: false,
        }
    };
}

pub(crate) use case;

impl Case {
    pub fn when(self, elect: TokenStream) -> Self {
        Self { elect: Some(elect), ..self }
    }

    pub fn only(mut self, operand: &'static str, origin: Origin) -> Self {
        self.origins.push((operand, origin));
        self
    }

    /// A miss of one of these cases elects it too.
    pub fn or_after(self, after: &'static [&'static str]) -> Self {
        Self { after, ..self }
    }

    /// Only a miss of one of these cases elects it.
    pub fn after(self, after: &'static [&'static str]) -> Self {
        Self { after, is_fresh: false, ..self }
    }

    /// It is preferred once the site has been demoted.
    pub fn wide(self) -> Self {
        Self { is_wide: true, ..self }
    }

    /// Tier 2 has handlers for it that take an operand from the site before.
    pub fn typed(self) -> Self {
        Self { is_typed: true, ..self }
    }

    /// It is [typed](Case::typed), and its body returns a `Fast<f64>`. Any guest code that the
    /// family's generic body calls must return through a hidden frame.
    pub fn real(self) -> Self {
        Self { is_real: true, ..self.typed() }
    }

    /// Its body returns a `Fast<Transfer>`: it enters or leaves a frame.
    pub fn transfers(self) -> Self {
        Self { transfers: true, ..self }
    }
}

#[derive(Clone)]
pub struct Family {
    pub name: String,
    pub doc: String,
    pub product: Product,
    pub operands: Vec<Operand>,
    /// The cache's type, and its size in bytes.
    pub cache: Option<(TokenStream, usize)>,
    /// What tier 0 runs, and any case that fails. It returns what a native may.
    pub generic: Option<TokenStream>,
    /// In election order.
    pub cases: Vec<Case>,
    pub is_direct: bool,
}

pub fn op(name: impl Into<String>, product: Product, doc: impl Into<String>) -> Family {
    let (name, doc) = (name.into(), doc.into());
    Family { name, doc, product, operands: Vec::new(), cache: None, generic: None, cases: Vec::new(), is_direct: false }
}

impl Family {
    pub fn operands(self, operands: impl Into<Vec<Operand>>) -> Self {
        Self { operands: operands.into(), ..self }
    }

    pub fn cache(self, ty: TokenStream, bytes: usize) -> Self {
        Self { cache: Some((ty, bytes)), ..self }
    }

    pub fn generic(self, body: TokenStream) -> Self {
        Self { generic: Some(body), ..self }
    }

    pub fn case(self, case: Case) -> Self {
        self.cases([case])
    }

    pub fn cases(mut self, cases: impl IntoIterator<Item = Case>) -> Self {
        self.cases.extend(cases);
        self
    }

    /// Gives it one case that runs at every tier. With no generic body, that case cannot fail, and
    /// its body returns a bare result.
    pub fn direct(self, body: TokenStream) -> Self {
        Self { is_direct: true, ..self.case(Case { body, ..case!(Direct => ()) }) }
    }

    /// Makes its [`Family::direct`] case [typed](Case::typed).
    pub fn typed(mut self) -> Self {
        self.cases[0].is_typed = true;
        self
    }

    /// A [`Family::direct`] case that [transfers](Case::transfers).
    pub fn control(self, body: TokenStream) -> Self {
        let mut family = self.direct(body);
        family.cases[0].transfers = true;
        family
    }
}
