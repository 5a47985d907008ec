//! The code of each form: its handlers, its generic body and its elector.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::layout::Layout;
use super::model::{Case, Family, Origin};
use super::variant::{self, Variant};

/// `runs` is none to leave tier 2 out.
pub fn generate(families: &[Family], runs: Option<&[&str]>) -> TokenStream {
    let layouts: Vec<_> = families.iter().flat_map(Family::layouts).collect();
    let forms: Vec<_> = layouts
        .iter()
        .flat_map(|layout| layout.family.endings().into_iter().map(move |ending| (layout, ending)))
        .collect();
    let variants: Vec<_> =
        forms.iter().zip(0..).flat_map(|(&(layout, ending), form)| Variant::all(layout, ending, form)).collect();
    let typed = runs.map_or(Vec::new(), |runs| variant::typed_runs(&variants, runs));

    let mut items: Vec<_> = families
        .iter()
        .flat_map(|family| &family.cache)
        .map(|(ty, bytes)| {
            quote!(
                const _: () = assert!(size_of::<#ty>() <= #bytes);
            )
        })
        .collect();
    items.extend(layouts.iter().flat_map(|layout| [layout.generic(), layout.elector()]));
    items.extend(
        variants
            .iter()
            .filter(|variant| variant.is_plain())
            .flat_map(|plain| [variant::handler(&[plain]), variant::counter(plain)]),
    );
    items.extend(typed.iter().map(|run| variant::handler(run)));

    let behaviours = forms.iter().zip(0..).map(|(&(layout, _), form)| {
        let cases = (0..layout.family.cases.len() as u32).map(|case| {
            let plain =
                variants.iter().find(|variant| variant.is_plain() && (variant.form, variant.number) == (form, case));
            plain
                .map(|plain| variant::name(&[plain]))
                .map_or(quote!(None), |name| quote!(Some((#name, stringify!(#name)))))
        });
        let typed = typed.iter().filter(|run| run[0].form == form).map(|run| {
            let (key, name) = (variant::key(run), variant::name(run));
            let text = name.to_string().replace("__", " ");
            quote!(Typed { key: [#(#key),*], handler: #name, name: #text })
        });
        let [run, generic, elect] = ["run", "generic", "elect"].map(|suffix| layout.function(suffix));
        quote!(Behaviour { cases: &[#(#cases),*], generic: #generic, run: #run, elect: #elect, typed: &[#(#typed),*] })
    });
    let counters = variants.iter().filter(|variant| variant.is_plain()).map(|plain| {
        let (form, case, name) = (plain.form as usize, plain.number as u8, variant::counter_name(plain));
        quote!((#form, #case) => #name)
    });
    let count = forms.len();
    quote! {
        #(#items)*
        pub(super) static BEHAVIOURS: [Behaviour; #count] = [#(#behaviours),*];

        /// The handler that counts a run of a case, and then runs it. A table would slow each start with its relocations.
        pub(super) fn counter(form: usize, case: u8) -> Option<Handler> {
            Some(match (form, case) { #(#counters,)* _ => return None })
        }
    }
}

impl Layout<'_> {
    /// The family's name, and a letter for the origin of each operand that a handler can choose.
    pub fn stem(&self, fed: Option<(usize, char)>) -> String {
        let letters = self.operands.iter().enumerate().filter_map(|(index, (origin, _))| match (fed, origin) {
            (Some((operand, letter)), _) if operand == index => Some(letter),
            (_, Origin::Slot) => Some('s'),
            (_, Origin::Constant) if self.family.operands[index].origins.len() > 1 => Some('c'),
            _ => None,
        });
        format!("{}_{}", self.family.name, letters.collect::<String>()).trim_end_matches('_').to_owned()
    }

    fn function(&self, suffix: &str) -> Ident {
        format_ident!("{}_{suffix}", self.stem(None))
    }

    /// Binds every name that a body can use. The reads that it does not use are optimised away.
    pub fn decode(&self) -> TokenStream {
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

    pub fn origin(&self, name: &str) -> Origin {
        let index = self.family.operands.iter().position(|operand| operand.name == name);
        self.operands[index.unwrap_or_else(|| panic!("{} has no operand {name}", self.family.name))].0
    }

    /// Whether a case can be elected in this layout.
    pub fn admits(&self, case: &Case) -> bool {
        const NEVER_CONSTANT: [&str; 6] = ["List", "Dict", "Set", "ByteArray", "Packed", "Bounds"];
        let is_constant = |operand| self.origin(operand) == Origin::Constant;
        !case
            .guards
            .iter()
            .any(|(operand, guard)| is_constant(operand) && NEVER_CONSTANT.contains(&&*guard.to_string()))
            && case.origins.iter().all(|&(operand, origin)| self.origin(operand) == origin)
    }

    /// The generic body stays out of line, so that its locals cannot spoil the handler's tail call.
    fn generic(&self) -> TokenStream {
        let (decode, run, handler) = (self.decode(), self.function("run"), self.function("generic"));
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

            unsafe fn #handler(site: Site, frame: Frame, cx: &mut Context<'static>, _: Carried<Raw>, _: Carried<f64>) -> Exit {
                resume(#run(site, frame, cx), cx)
            }
        }
    }

    fn elector(&self) -> TokenStream {
        let cases = self.family.cases.iter().zip(0_u8..);
        let cases: Vec<_> = cases.filter(|(case, _)| !self.family.is_direct && self.admits(case)).collect();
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
            let earlier = cases.iter().filter(|(other, _)| case.after.contains(&other.name));
            let occasions = earlier.map(|(_, number)| quote!(Some(#number))).chain(case.is_fresh.then(|| quote!(None)));
            attempt(numbered, quote!([#(#occasions),*].contains(&election.missed)))
        });
        let (decode, name) = (self.decode(), self.function("elect"));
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
