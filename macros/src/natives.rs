//! `#[natives]`: a signature gives a native's arity, conversions, messages and registration.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{
    Attribute, Error, Expr, ExprLit, FnArg, Ident, ImplItem, ImplItemFn, ItemImpl, Lit, LitStr, Pat, Result, Type,
};

use crate::take_attribute;

pub fn expand(mut block: ItemImpl) -> Result<TokenStream> {
    let table = block.self_ty.clone();
    let docs = std::mem::take(&mut block.attrs);
    let mut definitions = Vec::new();
    for item in &mut block.items {
        if let ImplItem::Fn(function) = item {
            definitions.push(define(&table, function)?);
        }
    }
    Ok(quote! {
        #(#docs)*
        pub(crate) struct #table;

        #[allow(non_snake_case, clippy::too_many_arguments, clippy::wrong_self_convention)]
        #block

        impl #table {
            pub(crate) const ALL: &'static [::heddle::NativeDef] = &[#(#definitions),*];
        }
    })
}

/// The last name in a type's path.
fn type_name(ty: &Type) -> String {
    match ty {
        Type::Path(path) => path.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default(),
        Type::Reference(reference) if matches!(*reference.elem, Type::Slice(_)) => "&[]".into(),
        Type::Reference(reference) => type_name(&reference.elem),
        _ => String::new(),
    }
}

fn doc_text(attributes: &[Attribute]) -> String {
    let lines =
        attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(|attribute| match &attribute
            .meta
            .require_name_value()
            .ok()?
            .value
        {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        });
    lines.collect::<Vec<_>>().join("\n")
}

/// What a function's parameters ask of a call.
#[derive(Default)]
struct Signature {
    /// A `Parameter` for each that takes one argument.
    parameters: Vec<TokenStream>,
    positional: usize,
    required: usize,
    rest: bool,
    named_rest: bool,
    takes_context: bool,
    first_name: Option<String>,
    /// For each Rust parameter but the context, the expression that gives it.
    values: Vec<TokenStream>,
}

fn read_signature(function: &mut ImplItemFn) -> Result<Signature> {
    let mut signature = Signature::default();
    for input in &mut function.sig.inputs {
        let FnArg::Typed(input) = input else {
            return Err(Error::new_spanned(input, "a native takes `this`, not `self`"));
        };
        let Pat::Ident(pattern) = &*input.pat else {
            return Err(Error::new_spanned(&input.pat, "name this parameter"));
        };
        let name = pattern.ident.unraw().to_string().trim_matches('_').to_owned();
        let index = signature.parameters.len();
        let value = match type_name(&input.ty).as_str() {
            "Context" => {
                signature.takes_context = true;
                continue;
            }
            "&[]" => {
                signature.rest = true;
                quote!(args.skip(SIGNATURE.positional).positional())
            }
            "Keywords" => {
                signature.named_rest = true;
                quote!(args.keywords().except(&SIGNATURE))
            }
            "Args" => {
                (signature.rest, signature.named_rest) = (true, true);
                quote!(args.skip(SIGNATURE.positional))
            }
            ty => {
                let optional = matches!(ty, "Option" | "OrNone");
                let named_only = take_attribute(&mut input.attrs, "named_only").is_some() || signature.rest;
                let named = take_attribute(&mut input.attrs, "named").is_some() || named_only;
                signature.positional += usize::from(!named_only);
                signature.required += usize::from(!optional);
                signature
                    .parameters
                    .push(quote!(::heddle::Parameter { name: #name, optional: #optional, named: #named }));
                signature.first_name.get_or_insert(name);
                quote!(SIGNATURE.convert(cx, #index, bound[#index])?)
            }
        };
        signature.values.push(value);
    }
    Ok(signature)
}

fn define(table: &Type, function: &mut ImplItemFn) -> Result<TokenStream> {
    let rust_name = function.sig.ident.clone();
    let Signature { parameters, positional, required, rest, named_rest, takes_context, first_name, values } =
        read_signature(function)?;
    let mut name = rust_name.unraw().to_string();
    let role = if take_attribute(&mut function.attrs, "getter").is_some() {
        quote!(Getter)
    } else if take_attribute(&mut function.attrs, "setter").is_some() {
        name = name.strip_prefix("set_").unwrap_or(&name).to_owned();
        quote!(Setter)
    } else {
        match first_name.as_deref() {
            Some("this") => quote!(Method),
            Some("cls") if name != "__new__" => quote!(ClassMethod),
            _ => quote!(Function),
        }
    };
    if let Some(attribute) = take_attribute(&mut function.attrs, "name") {
        name = attribute.parse_args::<LitStr>()?.value();
    }
    let intrinsic = match take_attribute(&mut function.attrs, "intrinsic") {
        Some(attribute) => attribute.parse_args::<Ident>().map(|which| quote!(Some(::heddle::Intrinsic::#which)))?,
        None => quote!(None),
    };
    let doc = doc_text(&function.attrs);
    let count = parameters.len();
    let receiver = matches!(first_name.as_deref(), Some("this" | "cls"));
    let context = takes_context.then(|| quote!(cx,));
    let locals: Vec<_> = (0..values.len()).map(|index| format_ident!("argument{index}")).collect();
    Ok(quote! {{
        static SIGNATURE: ::heddle::Signature = ::heddle::Signature {
            name: #name,
            parameters: &[#(#parameters),*],
            positional: #positional,
            required: #required,
            receiver: #receiver,
            rest: #rest,
            named_rest: #named_rest,
        };
        fn entry<'v>(cx: &mut ::heddle::Context<'v>, args: ::heddle::Args<'_, 'v>) -> ::heddle::Result<::heddle::Step<'v>> {
            #[allow(unused_variables)]
            let bound = SIGNATURE.bind::<#count>(cx, args)?;
            #(let #locals = #values;)*
            let outcome = #table::#rust_name(#context #(#locals),*);
            ::heddle::IntoStep::into_step(outcome, cx)
        }
        ::heddle::NativeDef { signature: &SIGNATURE, doc: #doc, role: ::heddle::Role::#role, intrinsic: #intrinsic, entry }
    }})
}
