//! Writes `heddle.h` from the public items of the sources. A test keeps the copy in `include/` current.

use std::{env, fs};

use syn::{Attribute, Expr, Fields, FnArg, GenericArgument, Item, Lit, Meta, Pat, PathArguments, ReturnType, Type};

/// In the order of the header.
const FILES: [&str; 7] = ["lib", "error", "vm", "value", "code", "callback", "run"];

fn main() {
    let (mut opaque, mut body) = (String::new(), String::new());
    let files = FILES.map(|name| {
        println!("cargo::rerun-if-changed=src/{name}.rs");
        syn::parse_file(&fs::read_to_string(format!("src/{name}.rs")).expect("a source")).expect("valid Rust")
    });
    for file in &files[1..] {
        body += &format!("/* ---- {} ---- */\n\n", documentation(&file.attrs)[0].trim_end_matches('.'));
        file.items.iter().for_each(|item| declare(item, &mut opaque, &mut body));
    }
    let header = format!(
        "{}/* Generated from the sources of heddle-c. */\n\n#ifndef HEDDLE_H\n#define HEDDLE_H\n\n\
         #include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n\n\
         #ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{opaque}{body}#ifdef __cplusplus\n}}\n#endif\n\n#endif\n",
        comment(&files[0].attrs, "") + "\n"
    );
    fs::write(env::var("OUT_DIR").expect("Cargo sets it") + "/heddle.h", header).expect("a writable folder");
}

fn declare(item: &Item, opaque: &mut String, body: &mut String) {
    let mut add = |attributes, declaration: String| *body += &format!("{}{declaration};\n\n", comment(attributes, ""));
    match item {
        Item::Fn(function) if function.sig.abi.is_some() => {
            let parameters = function.sig.inputs.iter().map(|input| match input {
                FnArg::Typed(input) if let Pat::Ident(name) = &*input.pat => {
                    declarator(&input.ty, &name.ident.to_string())
                }
                _ => panic!("a parameter needs a plain name"),
            });
            add(&function.attrs, signature(&function.sig.ident.to_string(), parameters, &function.sig.output));
        }
        Item::Type(alias) if is_exported(&alias.ident) => {
            add(&alias.attrs, format!("typedef {}", declarator(&alias.ty, &alias.ident.to_string())));
        }
        Item::Enum(choice) if is_exported(&choice.ident) => {
            let variants = choice.variants.iter().enumerate();
            let lines = variants.map(|(number, variant)| {
                format!("{}    {} = {number}", comment(&variant.attrs, "    "), variant.ident)
            });
            add(
                &choice.attrs,
                format!("typedef enum {0} {{\n{1}\n}} {0}", choice.ident, lines.collect::<Vec<_>>().join(",\n")),
            );
        }
        Item::Struct(record) if is_exported(&record.ident) => match &record.fields {
            Fields::Named(fields) if record.attrs.iter().any(|attribute| attribute.path().is_ident("repr")) => {
                let lines = fields.named.iter().map(|field| {
                    let name = field.ident.as_ref().expect("the fields are named").to_string();
                    format!("{}    {};\n", comment(&field.attrs, "    "), declarator(&field.ty, &name))
                });
                add(
                    &record.attrs,
                    format!("typedef struct {0} {{\n{1}}} {0}", record.ident, lines.collect::<String>()),
                );
            }
            _ => *opaque += &format!("{}typedef struct {1} {1};\n\n", comment(&record.attrs, ""), record.ident),
        },
        _ => {}
    }
}

fn is_exported(name: &syn::Ident) -> bool {
    name.to_string().starts_with("heddle_")
}

fn signature(name: &str, parameters: impl Iterator<Item = String>, output: &ReturnType) -> String {
    let call = format!("{name}({})", parameters.reduce(|list, next| list + ", " + &next).unwrap_or("void".into()));
    if let ReturnType::Type(_, result) = output { declarator(result, &call) } else { format!("void {call}") }
}

/// Declares a name with a type. C writes the type around the name.
fn declarator(rust: &Type, name: &str) -> String {
    match rust {
        Type::Ptr(pointer) => match (matches!(pointer.mutability, syn::PointerMutability::Const(_)), &*pointer.elem) {
            (true, target @ Type::Ptr(_)) => declarator(target, &format!("const *{name}")),
            (true, target) => format!("const {}", declarator(target, &format!("*{name}"))),
            (false, target) => declarator(target, &format!("*{name}")),
        },
        Type::FnPtr(function) => {
            let parameters = function.inputs.iter();
            let named =
                parameters.map(|input| declarator(&input.ty, &input.name.as_ref().expect("a name").0.to_string()));
            signature(&format!("(*{name})"), named, &function.output)
        }
        Type::Path(path) => match (&path.path.segments[0].arguments, path.path.segments[0].ident.to_string()) {
            (PathArguments::AngleBracketed(option), _) if let GenericArgument::Type(inner) = &option.args[0] => {
                declarator(inner, name)
            }
            (_, rust) => format!("{} {name}", c_name(&rust)),
        },
        _ => panic!("C has no such type"),
    }
}

fn c_name(rust: &str) -> &str {
    match rust {
        "i64" => "int64_t",
        "u64" => "uint64_t",
        "usize" => "size_t",
        "f64" => "double",
        other => other.strip_prefix("c_").unwrap_or(other),
    }
}

fn documentation(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair)
            if let Expr::Lit(value) = &pair.value
                && let Lit::Str(text) = &value.lit =>
        {
            Some(text.value().replacen(' ', "", 1))
        }
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}

fn comment(attributes: &[Attribute], indent: &str) -> String {
    let text = documentation(attributes).join(&format!("\n{indent} * ")).replace(" * \n", " *\n");
    format!("{indent}/* {text} */\n")
}
