//! `.env` files.

use super::*;

/// What follows an opening double quote, up to the closing one.
fn unescape(quoted: &str) -> String {
    let (mut characters, mut text) = (quoted.chars(), String::new());
    while let Some(character) = characters.next().filter(|&character| character != '"') {
        text.push(match (character == '\\').then(|| characters.next()).flatten() {
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            escaped => escaped.unwrap_or(character),
        });
    }
    text
}

fn assignment(line: &str) -> Option<(&str, String)> {
    let line = line.trim();
    let (name, written) = line.strip_prefix("export ").unwrap_or(line).split_once('=')?;
    let text = if let Some(quoted) = written.strip_prefix('"') {
        unescape(quoted)
    } else if let Some(quoted) = written.strip_prefix('\'') {
        quoted.rsplit_once('\'').map_or(quoted, |(inside, _)| inside).to_owned()
    } else {
        written.split_once(" #").map_or(written, |(before, _)| before).trim().to_owned()
    };
    (!line.starts_with('#') && !name.trim().is_empty()).then_some((name.trim(), text))
}

fn variables<'v>(cx: &mut Context<'v>, content: &str) -> Result<Dict<'v>> {
    let variables = Dict::new(cx);
    for (name, text) in content.lines().filter_map(assignment) {
        cx.poll()?;
        variables.set_str(cx, name, text);
    }
    Ok(variables)
}

#[natives]
impl Dotenv {
    fn parse<'v>(cx: &mut Context<'v>, content: Utf8) -> Result<Dict<'v>> {
        variables(cx, &content)
    }

    fn parse_file<'v>(cx: &mut Context<'v>, file_path: OrNone<FilePath>) -> Result<Dict<'v>> {
        let path = file_path.0.map_or_else(|| FilePath::new(cx, ".env"), Ok)?;
        let content = read_named_text(cx, &path)?;
        variables(cx, &content)
    }

    fn load<'v>(cx: &mut Context<'v>, file_path: OrNone<FilePath>, overwrite: OrNone<bool>) -> Result<Dict<'v>> {
        let loaded = Self::parse_file(cx, file_path)?;
        let entries = hashmap::entries(cx, loaded);
        for (name, text) in entries.into_iter().filter_map(|(name, text)| Str::exact(name).zip(Str::exact(text))) {
            let name = value::lossy(name);
            if overwrite.0.unwrap_or(true) || variable(cx, &name).is_empty() {
                set_variable(cx, &name, &value::lossy(text))?;
            }
            cx.check_time()?;
        }
        Ok(loaded)
    }
}
