//! Environment variables and the script's arguments. A host that denies the environment shows an empty one.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::*;

pub(crate) fn variable(cx: &mut Context, name: &str) -> String {
    cx.host().variable(name.as_ref()).unwrap_or_default().to_string_lossy().into_owned()
}

/// An empty text removes the variable.
pub(crate) fn set_variable(cx: &mut Context, name: &str, text: &str) -> Result<()> {
    permit(cx, "env::set")?;
    if name.is_empty() || name.contains(['=', '\0']) || text.contains('\0') {
        return Err(
            cx.value_error(format!("An environment variable cannot be set with the name '{name}' and that value."))
        );
    }
    // The host keeps them, out of the collector's sight.
    let kept = cx.host().environment().unwrap_or_default();
    let kept_bytes: usize =
        kept.iter().map(|variable| size_of_val(variable) + variable.0.len() + variable.1.len()).sum();
    cx.spend(kept_bytes);
    cx.reserve(kept_bytes + name.len() + text.len(), 2)?;
    let text = Some(OsStr::new(text)).filter(|text| !text.is_empty());
    cx.host().set_variable(name.as_ref(), text).or_fail_to(cx, format_args!("set '{name}'"))
}

fn executable(cx: &mut Context) -> Result<PathBuf> {
    let found = cx.host().process().ok().and_then(|process| process.executable);
    found.ok_or_else(|| raise(cx, "FileSystemError", "Could not get executable path."))
}

/// Whether a word may be the value of the option before it.
fn is_option_value(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    !["-", "http://", "https://"].iter().any(|start| word.starts_with(start))
}

#[natives]
impl Env {
    fn get(cx: &mut Context, var_name: Utf8) -> String {
        variable(cx, &var_name)
    }

    fn set(cx: &mut Context, var_name: Utf8, var_value: Utf8) -> Result<bool> {
        set_variable(cx, &var_name, &var_value).map(|()| true)
    }

    fn all<'v>(cx: &mut Context<'v>) -> Dict<'v> {
        let variables = Dict::new(cx);
        for (name, text) in cx.host().environment().unwrap_or_default() {
            variables.set_str(cx, &*name.to_string_lossy(), &*text.to_string_lossy());
        }
        variables
    }

    fn args(cx: &mut Context) -> Vec<String> {
        cx.state::<runtime::Settings>().arguments.clone()
    }

    /// `-k=v` and `-k v` map `k` to `v`, a lone `-k` maps it to "true", and any other word maps to itself.
    fn argv<'v>(cx: &mut Context<'v>) -> Dict<'v> {
        let (options, words) = (Dict::new(cx), Self::args(cx));
        let mut words = words.iter().map(String::as_str).peekable();
        while let Some(word) = words.next() {
            let (key, text) = match word.strip_prefix("--").or_else(|| word.strip_prefix(['-', '/'])) {
                None => (word, word),
                Some("") => continue,
                Some(option) => match option.split_once('=') {
                    Some((key, text)) if !key.is_empty() && !text.is_empty() => (key, text),
                    _ => (option, words.next_if(|next| is_option_value(next)).unwrap_or("true")),
                },
            };
            options.set_str(cx, key, text);
        }
        options
    }

    fn opt<'v>(cx: &mut Context<'v>, key: Str) -> Value<'v> {
        Self::argv(cx).get_str(cx, key).unwrap_or(*cx.str(""))
    }

    /// Each of `value_opts` takes the word after it, and any other word maps to true.
    fn parse_args<'v>(cx: &mut Context<'v>, args: OrNone<List<'v>>, value_opts: OrNone<List>) -> Result<Dict<'v>> {
        let given = args.0.filter(|args| args.len(cx) > 0).or_else(|| List::exact(Self::args(cx).into_value(cx)));
        let (words, takers) = (strings_of(cx, given)?, strings_of(cx, value_opts.0)?);
        let (options, mut words) = (Dict::new(cx), words.iter().map(|word| &**word));
        while let Some(word) = words.next() {
            cx.spend(takers.len());
            cx.poll()?;
            if takers.iter().any(|taker| **taker == *word) {
                let missing = || raise(cx, "KiwiError", format!("Expected a parameter value for option `{word}`"));
                let text = words.next().ok_or_else(missing)?;
                options.set_str(cx, word, text);
            } else {
                options.set_str(cx, word, true);
            }
        }
        Ok(options)
    }

    fn bin(cx: &mut Context) -> Result<String> {
        Ok(executable(cx)?.to_string_lossy().into_owned())
    }

    /// The library is inside the executable, so this is that file's folder.
    fn lib(cx: &mut Context) -> Result<String> {
        Ok(executable(cx)?.parent().map(Path::to_string_lossy).unwrap_or_default().into_owned())
    }
}
