//! `#[record]`: named, typed access to the slots that a built-in class reserves.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{ItemStruct, Path};

use crate::take_attribute;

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
        declarations.push(quote!(::heddle::Field { name: #name, exposure: ::heddle::Exposure::#exposure }));
        let (docs, ty, setter) = (&field.attrs, &field.ty, format_ident!("set_{name}"));
        let setter_doc = format!("Sets [`Self::{name}`].");
        accessors.push(quote! {
            #(#docs)*
            #[inline]
            #vis fn #getter(self, cx: &::heddle::Context<'v>) -> #ty {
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
