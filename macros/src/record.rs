//! `#[record]`: named, typed access to the slots that a built-in class reserves.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{ItemStruct, Path};

use crate::take_attribute;

/// Changes `'v` to `'w`: a field's value lives as long as the scope that reads it.
fn rescope(ty: TokenStream) -> TokenStream {
    let rename = |token| match token {
        TokenTree::Ident(name) if name == "v" => Ident::new("w", name.span()).into(),
        other => other,
    };
    ty.into_iter().map(rename).collect()
}

pub fn expand(class: &Path, mut record: ItemStruct) -> TokenStream {
    let ItemStruct { attrs, vis, ident, fields, .. } = &mut record;
    let mut declarations = Vec::new();
    let mut accessors = Vec::new();
    for (index, field) in fields.iter_mut().enumerate() {
        let Some(getter) = &field.ident else { continue };
        let name = getter.unraw().to_string();
        let exposure =
            match (take_attribute(&mut field.attrs, "attribute"), take_attribute(&mut field.attrs, "read_only")) {
                (Some(_), _) => quote!(Writable),
                (_, Some(_)) => quote!(ReadOnly),
                _ => quote!(Hidden),
            };
        let ty = &field.ty;
        declarations.push(quote!(::heddle::Field {
            name: #name,
            exposure: ::heddle::Exposure::#exposure,
            is_required: !<#ty as ::heddle::FromSlot<'v>>::ALLOWS_NONE,
        }));
        let (docs, ty, setter) = (&field.attrs, rescope(quote!(#ty)), format_ident!("set_{name}"));
        let setter_doc = format!("Sets [`Self::{name}`].");
        accessors.push(quote! {
            #(#docs)*
            #[inline]
            #vis fn #getter<'w>(self, cx: &::heddle::Context<'w>) -> #ty {
                ::heddle::FromSlot::from_slot(self.0.slot(cx, #class.first_field() + #index))
            }

            #[doc = #setter_doc]
            #[inline]
            #vis fn #setter<'w>(self, cx: &mut ::heddle::Context<'w>, value: impl ::heddle::IntoValue<'w>) {
                let value = value.into_value(cx);
                self.0.set_slot(cx, #class.first_field() + #index, value);
            }
        });
    }
    quote! {
        #(#attrs)*
        #[derive(Clone, Copy)]
        #vis struct #ident<'v>(::heddle::Instance<'v>);

        #[allow(dead_code)]
        impl<'v> #ident<'v> {
            /// The slots that the class reserves.
            #vis const FIELDS: &'static [::heddle::Field] = &[#(#declarations),*];

            /// The instance that it is.
            #vis fn instance(self) -> ::heddle::Instance<'v> {
                self.0
            }

            #(#accessors)*
        }

        impl<'v> ::heddle::Record<'v> for #ident<'v> {
            #[inline]
            fn definition() -> &'static ::heddle::ClassDef {
                &#class
            }

            #[inline]
            fn from_instance(instance: ::heddle::Instance<'v>) -> Self {
                Self(instance)
            }
        }

        impl<'v> ::heddle::FromValue<'v> for #ident<'v> {
            fn expected() -> &'static str {
                #class.name()
            }

            #[inline]
            fn from_value(cx: &mut ::heddle::Context<'v>, value: ::heddle::Value<'v>) -> ::heddle::Result<Option<Self>> {
                Ok(<Self as ::heddle::Record>::of(cx, value))
            }
        }

        impl<'v> ::heddle::FromSlot<'v> for #ident<'v> {
            #[inline]
            fn from_slot(value: ::heddle::Value<'v>) -> Self {
                Self(::heddle::Instance::exact(value).expect("the field holds a record"))
            }
        }

        impl<'v> ::heddle::IntoValue<'v> for #ident<'_> {
            #[inline]
            fn into_value(self, cx: &::heddle::Context<'v>) -> ::heddle::Value<'v> {
                cx.pin(*self)
            }
        }

        impl<'v> ::std::ops::Deref for #ident<'v> {
            type Target = ::heddle::Value<'v>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }
    }
}
