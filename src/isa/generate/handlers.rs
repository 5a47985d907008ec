//! A handler for each case of each form, and a generic body and an elector for each layout.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::layout::{Ending, Layout};
use super::model::{Case, Family, Origin, Product};

pub fn generate(families: &[Family]) -> TokenStream {
    let (mut items, mut behaviours) = (Vec::new(), Vec::new());
    for family in families {
        items.extend(family.cache.iter().map(|(ty, bytes)| {
            quote!(
                const _: () = assert!(size_of::<#ty>() <= #bytes);
            )
        }));
        for layout in family.layouts() {
            let (run, generic, elect) = (layout.name("run"), layout.name("generic"), layout.name("elect"));
            items.extend([layout.generic(&run, &generic), layout.elector(&elect)]);
            for ending in family.endings() {
                let handlers: Vec<_> = family.cases.iter().map(|case| layout.handler_name(case, ending)).collect();
                items.extend(family.cases.iter().zip(&handlers).map(|(case, name)| layout.handler(name, case, ending)));
                behaviours
                    .push(quote!(Behaviour { cases: &[#(#handlers),*], generic: #generic, run: #run, elect: #elect }));
            }
        }
    }
    let count = behaviours.len();
    quote! {
        #(#items)*
        pub(super) static BEHAVIOURS: [Behaviour; #count] = [#(#behaviours),*];
    }
}

impl Layout<'_> {
    /// For example `Add_sc_Int`: a letter for each operand that has a choice of origin.
    fn name(&self, suffix: &str) -> Ident {
        let choices = self.family.operands.iter().zip(&self.operands).filter(|(operand, _)| operand.origins.len() > 1);
        let letters: String = choices.map(|(_, (origin, _))| format!("{origin:?}")[..1].to_lowercase()).collect();
        format_ident!("{}", format!("{}_{letters}_{suffix}", self.family.name).replace("__", "_"))
    }

    fn handler_name(&self, case: &Case, Ending { conclusion, is_back_edge }: Ending) -> Ident {
        let conclusion = if self.family.product == Product::Truth { conclusion } else { "" };
        let parts = [case.name, conclusion, if is_back_edge { "Back" } else { "" }];
        self.name(&parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_"))
    }

    /// Binds every name that a body can use.
    fn decode(&self) -> TokenStream {
        let Self { size, cache, .. } = self;
        let names = self.family.operands.iter().map(|operand| format_ident!("{}", operand.name));
        let values = self.operands.iter().map(|&(origin, offset)| match origin {
            Origin::Slot => quote!(frame.slots(site.read(#offset)).get(0)),
            Origin::Constant => quote!(site.read::<Raw>(#offset)),
            Origin::Absent => quote!(Value::UNBOUND),
            Origin::Name => quote!(site.read::<Name>(#offset)),
            Origin::Address => quote!(frame.slots(site.read(#offset))),
            Origin::Number => quote!(site.read::<u32>(#offset) as usize),
            Origin::Reach => quote!(site.read::<Reach>(#offset)),
            Origin::Flag => quote!(site.flag()),
        });
        let cache = self.family.cache.iter().map(|(ty, _)| quote!(let cache = site.cache::<#ty>(#cache);));
        quote! {
            let at = Position { site: site.plus(#size as isize), frame };
            #(let #names = #values;)*
            #(#cache)*
        }
    }

    fn origin(&self, name: &str) -> Origin {
        let index = self.family.operands.iter().position(|operand| operand.name == name);
        self.operands[index.unwrap_or_else(|| panic!("{} has no operand {name}", self.family.name))].0
    }

    fn handler(&self, name: &Ident, case: &Case, ending: Ending) -> TokenStream {
        let (decode, body) = (self.decode(), &case.body);
        // The elector has checked a constant, and it cannot change.
        let guards = case.guards.iter().map(|(operand, guard)| {
            let (origin, operand) = (self.origin(operand), format_ident!("{operand}"));
            match origin {
                Origin::Slot => {
                    quote!(let Some(#operand) = <#guard>::check(#operand) else { return miss(site, frame, cx) };)
                }
                _ => quote!(let #operand = <#guard>::assume(#operand);),
            }
        });
        let outcome = match self.family.generic {
            None => quote!(#body),
            Some(_) => quote!(match #body {
                Ok(outcome) => outcome,
                Err(Bail::Miss) => return miss(site, frame, cx),
                Err(Bail::Slow) => return decline(site, frame, cx),
            }),
        };
        let conclude = self.conclude(case, ending);
        quote! {
            unsafe fn #name(site: Site, frame: Frame, cx: &mut Context<'static>) -> Exit {
                #decode
                #(#guards)*
                let outcome = #outcome;
                #conclude
            }
        }
    }

    fn conclude(&self, case: &Case, Ending { conclusion, is_back_edge }: Ending) -> TokenStream {
        let go = if is_back_edge { quote!(poll_and_dispatch) } else { quote!(dispatch) };
        let store = |value| quote!(at.store(#value); dispatch(at, cx));
        let branch = |test| quote!(if #test { #go(at.jumped(), cx) } else { dispatch(at, cx) });
        match (self.family.product, conclusion) {
            _ if case.transfers => quote!(transfer(outcome, cx)),
            (Product::Nothing, _) => quote!(dispatch(at, cx)),
            (Product::Jump, _) => quote!(#go(at.jumped(), cx)),
            (Product::Value, _) => store(quote!(outcome)),
            (Product::Truth, "Store") => store(quote!(Value::bool(outcome))),
            (Product::Truth, "StoreNegation") => store(quote!(Value::bool(!outcome))),
            (Product::Truth, "JumpIfTrue") => branch(quote!(outcome)),
            (Product::Truth, _) => branch(quote!(!outcome)),
            (Product::Item, _) => quote!(match outcome {
                Some(item) => #go(at.with_item(item), cx),
                None => dispatch(at, cx),
            }),
        }
    }

    /// The generic body stays out of line, so that its locals cannot spoil the handler's tail call.
    fn generic(&self, run: &Ident, handler: &Ident) -> TokenStream {
        let decode = self.decode();
        let conclusion = match self.family.endings()[..] {
            [only] => {
                let only = format_ident!("{}", only.conclusion);
                quote!(Conclusion::#only)
            }
            _ => quote!(site.form().conclusion),
        };
        let body = match &self.family.generic {
            Some(body) => quote!(#decode run_generic(cx, at, #conclusion, |cx| (#body).into_step(cx))),
            None => quote!(unreachable!("the case cannot fail")),
        };
        quote! {
            #[inline(never)]
            unsafe fn #run(site: Site, frame: Frame, cx: &mut Context<'static>) -> Position {
                #body
            }

            unsafe fn #handler(site: Site, frame: Frame, cx: &mut Context<'static>) -> Exit {
                dispatch(#run(site, frame, cx), cx)
            }
        }
    }

    fn elector(&self, name: &Ident) -> TokenStream {
        let cases: Vec<_> = self.family.cases.iter().zip(0_u8..).filter(|_| !self.family.is_direct).collect();
        let attempt = |&(case, number): &(&Case, u8), occasion: TokenStream| {
            let guards = case.guards.iter().filter(|(operand, _)| self.origin(operand) != Origin::Absent);
            let guards = guards.map(|(operand, guard)| {
                let operand = format_ident!("{operand}");
                quote!(let Some(#operand) = <#guard>::check(#operand))
            });
            let tests = guards.chain(case.elect.clone());
            quote!(if #occasion #(&& #tests)* { return Some(#number); })
        };
        let wide = cases
            .iter()
            .filter(|(case, _)| case.is_wide)
            .map(|case| attempt(case, quote!(election.follows_demotion())));
        let others = cases.iter().map(|numbered @ (case, _)| {
            let earlier = cases.iter().filter(|(other, _)| case.after.contains(&other.name)).map(|(_, number)| number);
            let occasions = earlier.map(|number| quote!(Some(#number))).chain(case.is_fresh.then(|| quote!(None)));
            attempt(numbered, quote!([#(#occasions),*].contains(&election.missed)))
        });
        let decode = self.decode();
        quote! {
            unsafe fn #name(site: Site, frame: Frame, cx: &mut Context<'static>, election: &Election) -> Option<u8> {
                #decode
                #(#wide)*
                #(#others)*
                None
            }
        }
    }
}
