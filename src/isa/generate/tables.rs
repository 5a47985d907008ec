//! The opcodes, and the layouts that the encoder and the disassembler read.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::layout::{Ending, Layout};
use super::model::{Family, Origin};

pub fn generate(families: &[Family]) -> TokenStream {
    let opcodes: Vec<_> = families.iter().map(|family| format_ident!("{}", family.name)).collect();
    let (mut entries, mut forms) = (Vec::new(), Vec::new());
    for family @ Family { name, is_direct, .. } in families {
        let first = forms.len() as u16;
        for layout in family.layouts() {
            forms.extend(family.endings().into_iter().map(|ending| form(&layout, ending)));
        }
        let end = forms.len() as u16;
        let cases = family.cases.iter().map(|case| case.name);
        entries.push(quote!(Family { name: #name, cases: &[#(#cases),*], is_direct: #is_direct, forms: #first..#end }));
    }
    let (family_count, form_count) = (entries.len(), forms.len());
    quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Opcode { #(#opcodes),* }

        pub(crate) static FAMILIES: [Family; #family_count] = [#(#entries),*];
        pub(crate) static FORMS: [Form; #form_count] = [#(#forms),*];
    }
}

fn form(Layout { family, operands, size, .. }: &Layout, Ending { conclusion, is_back_edge }: Ending) -> TokenStream {
    let (opcode, conclusion) = (format_ident!("{}", family.name), format_ident!("{conclusion}"));
    let operands = operands.iter().map(|&(origin, offset)| {
        let encoding = match origin {
            Origin::Address => format_ident!("Slot"),
            Origin::Name => format_ident!("Constant"),
            same => format_ident!("{}", format!("{same:?}")),
        };
        quote!((Encoding::#encoding, #offset))
    });
    quote!(Form {
        opcode: Opcode::#opcode,
        size: #size,
        operands: &[#(#operands),*],
        conclusion: Conclusion::#conclusion,
        is_back_edge: #is_back_edge,
    })
}
