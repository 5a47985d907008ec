//! The ways of running one case, and the handlers that are made of one or more of them.
//!
//! A name such as `Mul_sr_Float_Held` gives the opcode, the origins, the case and the ending. An
//! origin is a **s**lot, a **c**onstant, the **l**ast result, or that as an unboxed **r**eal. A float that is
//! *held* stays in its register and is not stored.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::layout::{Ending, Layout};
use super::model::{Case, Origin, Product};

/// As `exec::typed` has it.
const MAX_RUN: usize = 3;

/// Which operand, if any, comes from the site before in a register.
#[derive(Clone, Copy, PartialEq)]
enum Input {
    Slots,
    Last(usize),
    Real(usize),
}

pub struct Variant<'a> {
    layout: &'a Layout<'a>,
    ending: Ending,
    case: &'a Case,
    pub form: u32,
    /// The case's number.
    pub number: u32,
    input: Input,
    is_held: bool,
    name: String,
}

impl<'a> Variant<'a> {
    pub fn all(layout: &'a Layout, ending: Ending, form: u32) -> Vec<Self> {
        let family = layout.family;
        let mut all = Vec::new();
        for (case, number) in family.cases.iter().zip(0..).filter(|(case, _)| layout.admits(case)) {
            let mut inputs = vec![Input::Slots];
            let is_stored_truth = family.product == Product::Truth && ending.conclusion.starts_with("Store");
            for (index, operand) in family.operands.iter().enumerate().filter(|_| case.is_typed && !is_stored_truth) {
                let is_float =
                    case.guards.iter().any(|(name, guard)| *name == operand.name && guard.to_string() == "Float");
                if layout.operands[index].0 == Origin::Slot {
                    inputs.extend([Input::Last(index)].into_iter().chain(is_float.then_some(Input::Real(index))));
                }
            }
            for (input, is_held) in inputs.into_iter().flat_map(|input| [(input, false), (input, true)]) {
                let stem = layout.stem(match input {
                    Input::Slots => None,
                    Input::Last(operand) => Some((operand, 'l')),
                    Input::Real(operand) => Some((operand, 'r')),
                });
                let parts = [
                    (true, &*stem),
                    (!family.is_direct, case.name),
                    (family.product == Product::Truth, ending.conclusion),
                    (ending.is_back_edge, "Back"),
                    (is_held, "Held"),
                ];
                let name =
                    parts.iter().filter_map(|&(is_shown, part)| is_shown.then_some(part)).collect::<Vec<_>>().join("_");
                all.extend((case.is_real || !is_held).then_some(Self {
                    layout,
                    ending,
                    case,
                    form,
                    number,
                    input,
                    is_held,
                    name,
                }));
            }
        }
        all
    }

    /// Whether it is the case as tier 1 runs it.
    pub fn is_plain(&self) -> bool {
        self.input == Input::Slots && !self.is_held
    }

    /// The bits of an `exec::typed::Element`.
    fn element(&self) -> u32 {
        let input = match self.input {
            Input::Slots => 0,
            Input::Last(operand) => 4 | operand as u32,
            Input::Real(operand) => 8 | operand as u32,
        };
        (self.form + 1) << 16 | self.number << 8 | input << 1 | u32::from(self.is_held)
    }

    fn can_precede(&self, next: &Self) -> bool {
        let falls_through = !self.case.transfers && self.layout.family.product != Product::Jump;
        falls_through
            && match next.input {
                Input::Slots => !self.is_held,
                Input::Last(_) => !self.is_held && self.ending.conclusion.starts_with("Store"),
                Input::Real(_) => self.case.is_real,
            }
    }

    /// Runs the case, and then `rest` if control falls through, with `site`, `last` and `real` set for it.
    fn code(&self, rest: &TokenStream) -> TokenStream {
        let Self { layout, case, .. } = self;
        let operand = |index: usize| format_ident!("{}", layout.family.operands[index].name);
        let (feed, spill) = match self.input {
            Input::Slots => (quote!(), quote!()),
            Input::Last(index) => {
                let operand = operand(index);
                (quote!(let #operand = last.assume_init();), quote!())
            }
            Input::Real(index) => {
                let (operand, offset) = (operand(index), layout.operands[index].1);
                let spill = quote!(frame.slots(site.read(#offset)).set(0, Value::computed_float(real.assume_init())););
                (quote!(let #operand = Float(real.assume_init());), spill)
            }
        };
        let miss = quote!({ #spill return miss(site, frame, cx); });
        let guards = case.guards.iter().filter_map(|(name, guard)| {
            let name_of = format_ident!("{name}");
            match (self.input, layout.origin(name)) {
                (Input::Real(index), _) if operand(index) == name_of => None,
                (_, Origin::Slot) => Some(quote!(let Some(#name_of) = <#guard>::check(#name_of) else #miss;)),
                // The elector has checked a constant, and it cannot change.
                _ => Some(quote!(let #name_of = <#guard>::assume(#name_of);)),
            }
        });
        let (decode, body, conclude) = (layout.decode(), &case.body, self.conclude(rest));
        let outcome = match layout.family.generic {
            None => quote!(#body),
            Some(_) => quote!(match #body {
                Ok(outcome) => outcome,
                Err(Bail::Miss) => #miss,
                Err(Bail::Slow) => { #spill return decline(site, frame, cx); }
            }),
        };
        quote!(#decode #feed #(#guards)* let outcome = #outcome; #conclude)
    }

    fn conclude(&self, rest: &TokenStream) -> TokenStream {
        let go = if self.ending.is_back_edge { quote!(poll_and_jump) } else { quote!(jump) };
        let nothing = quote!(Carried::uninit());
        let onward = |last: &TokenStream, real: &TokenStream| quote!(let (site, last, real): (_, Carried<Raw>, Carried<f64>) = (at.site, #last, #real); #rest);
        let fall_through = onward(&nothing, &nothing);
        let store = |value: TokenStream, real: &TokenStream| {
            let onward = onward(&quote!(Carried::new(value)), real);
            quote!(let value = #value; at.store(value); #onward)
        };
        let branch = |test| quote!(if #test { return #go(at.jumped(), cx); } #fall_through);
        let real = quote!(Carried::new(outcome));
        match (self.layout.family.product, self.ending.conclusion) {
            _ if self.case.transfers => quote!(transfer(outcome, cx)),
            _ if self.is_held => onward(&nothing, &real),
            _ if self.case.is_real => store(quote!(Value::computed_float(outcome)), &real),
            (Product::Nothing, _) => fall_through.clone(),
            (Product::Jump, _) => quote!(#go(at.jumped(), cx)),
            (Product::Value, _) => store(quote!(outcome), &nothing),
            (Product::Truth, "Store") => store(quote!(Value::bool(outcome)), &nothing),
            (Product::Truth, "StoreNegation") => store(quote!(Value::bool(!outcome)), &nothing),
            (Product::Truth, "JumpIfTrue") => branch(quote!(outcome)),
            (Product::Truth, _) => branch(quote!(!outcome)),
            (Product::Item, _) => {
                quote!(if let Some(item) = outcome { return #go(at.with_item(item), cx); } #fall_through)
            }
        }
    }
}

/// The handlers of tier 2, in the order of their keys: each variant that is not plain, and each run.
pub fn typed_runs<'a>(variants: &'a [Variant<'a>], runs: &[&str]) -> Vec<Vec<&'a Variant<'a>>> {
    let find = |name| {
        variants.iter().find(|variant| variant.name == name).unwrap_or_else(|| panic!("no variant is called {name}"))
    };
    let mut all: Vec<_> = variants.iter().filter(|variant| !variant.is_plain()).map(|variant| vec![variant]).collect();
    for text in runs {
        let run: Vec<_> = text.split(' ').map(find).collect();
        assert!(
            run.len() <= MAX_RUN && run.windows(2).all(|pair| pair[0].can_precede(pair[1])),
            "{text} cannot be a run"
        );
        all.push(run);
    }
    all.sort_by_key(|run| key(run));
    all
}

pub fn key(run: &[&Variant]) -> [u32; MAX_RUN] {
    std::array::from_fn(|index| run.get(index).map_or(0, |variant| variant.element()))
}

pub fn name(run: &[&Variant]) -> Ident {
    format_ident!("{}", run.iter().map(|variant| &*variant.name).collect::<Vec<_>>().join("__"))
}

pub fn handler(run: &[&Variant]) -> TokenStream {
    let name = name(run);
    let body = run
        .iter()
        .rfold(quote!(dispatch(Position { site, frame }, cx, last, real)), |rest, variant| variant.code(&rest));
    quote! {
        #[inline(never)]
        unsafe fn #name(site: Site, frame: Frame, cx: &mut Context<'static>, last: Carried<Raw>, real: Carried<f64>) -> Exit {
            #body
        }
    }
}

pub fn counter_name(plain: &Variant) -> Ident {
    format_ident!("{}_counted", plain.name)
}

/// Each case has its own, so that counting adds no indirect jump.
pub fn counter(plain: &Variant) -> TokenStream {
    let (counter, handler) = (counter_name(plain), name(&[plain]));
    quote! {
        unsafe fn #counter(site: Site, frame: Frame, cx: &mut Context<'static>, _: Carried<Raw>, _: Carried<f64>) -> Exit {
            count(#handler, site, frame, cx)
        }
    }
}
