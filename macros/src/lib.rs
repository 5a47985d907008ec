//! Attributes that declare Heddle's natives and built-in classes from ordinary Rust.
//!
//! Use them through `heddle::natives` and `heddle::record`, where they are documented.

mod natives;
mod record;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Turns the functions of an `impl` block into a table of natives.
#[proc_macro_attribute]
pub fn natives(_: TokenStream, item: TokenStream) -> TokenStream {
    natives::expand(parse_macro_input!(item)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Turns a struct into a typed handle on the instances of a built-in class.
#[proc_macro_attribute]
pub fn record(class: TokenStream, item: TokenStream) -> TokenStream {
    record::expand(&parse_macro_input!(class), parse_macro_input!(item)).into()
}

/// Removes the attribute with this name, and returns it.
fn take_attribute(attributes: &mut Vec<syn::Attribute>, name: &str) -> Option<syn::Attribute> {
    let at = attributes.iter().position(|attribute| attribute.path().is_ident(name))?;
    Some(attributes.remove(at))
}
