//! Globs, as .NET has them: `*` within a name, `**` for any folders, and no regard to case.

use std::collections::BTreeSet;
use std::path::is_separator;

use super::*;

const ANY_FOLDERS: &str = "**";

/// Matches items against parts, of which the stars match any run. Only the last star is ever retried.
fn matches<P, T>(parts: &[P], items: &[T], is_star: impl Fn(&P) -> bool, fits: impl Fn(&P, &T) -> bool) -> bool {
    let (mut part, mut item, mut retry) = (0, 0, None);
    while item < items.len() {
        match (parts.get(part), retry) {
            (Some(next), _) if is_star(next) => (part, retry) = (part + 1, Some((part, item + 1))),
            (Some(next), _) if fits(next, &items[item]) => (part, item) = (part + 1, item + 1),
            (_, Some(place)) => (part, item) = place,
            (_, None) => return false,
        }
    }
    parts[part..].iter().all(is_star)
}

struct Pattern {
    /// How many `..` it starts with.
    ascents: usize,
    /// In lower case.
    segments: Vec<String>,
}

impl Pattern {
    fn new(text: &str) -> Self {
        let mut pattern = Self { ascents: 0, segments: Vec::new() };
        for segment in text.to_lowercase().split(is_separator) {
            match segment {
                "" | "." => {}
                ".." if pattern.segments.is_empty() => pattern.ascents += 1,
                "*.*" => pattern.segments.push("*".into()),
                _ if segment.starts_with("**.") => pattern.segments.extend([ANY_FOLDERS.into(), segment[1..].into()]),
                _ => pattern.segments.push(segment.into()),
            }
        }
        pattern.segments.extend(text.ends_with(is_separator).then(|| ANY_FOLDERS.into()));
        pattern
    }

    fn start<'a>(&self, base: &'a Path) -> &'a Path {
        base.ancestors().take(self.ascents + 1).last().unwrap_or(base)
    }

    fn max_depth(&self) -> usize {
        if self.segments.iter().any(|segment| segment == ANY_FOLDERS) { usize::MAX } else { self.segments.len() }
    }

    fn admits(&self, cx: &Context, base: &Path, path: &Path) -> bool {
        let Ok(inside) = path.strip_prefix(self.start(base)) else { return false };
        cx.spend(self.segments.iter().map(String::len).sum::<usize>() * inside.as_os_str().len());
        let names: Vec<String> = inside.iter().map(|name| name.to_string_lossy().to_lowercase()).collect();
        let fits = |segment: &String, name: &String| {
            matches(segment.as_bytes(), name.as_bytes(), |&byte| byte == b'*', PartialEq::eq)
        };
        matches(&self.segments, &names, |segment| segment == ANY_FOLDERS, fits)
    }
}

fn patterns(cx: &mut Context, list: Option<List>) -> Result<Vec<Pattern>> {
    let texts = strings_of(cx, list)?;
    cx.reserve(texts.iter().map(|text| text.len()).sum(), size_of::<String>())?;
    Ok(texts.iter().map(|text| Pattern::new(text)).collect())
}

#[natives]
impl Glob {
    /// The absolute paths of the files that match, in order. Excluding a folder excludes all that is in it.
    fn glob(
        cx: &mut Context,
        path: FilePath,
        include_patterns: List,
        exclude_patterns: OrNone<List>,
    ) -> Result<Vec<String>> {
        let (included, excluded) = (patterns(cx, Some(include_patterns))?, patterns(cx, exclude_patterns.0)?);
        if included.is_empty() {
            return Err(cx.type_error("Expected a non-empty list."));
        }
        let (base, mut found) = (paths::absolute(cx, &path)?, BTreeSet::new());
        for pattern in included {
            let entries = match tree::walk(cx, pattern.start(&base), pattern.max_depth()) {
                Err(Failure::Io(error)) if error.kind() == io::ErrorKind::NotFound => continue,
                entries => entries.or_could_not(cx, "glob", &path)?,
            };
            for entry in entries {
                cx.poll()?;
                let is_excluded = |part| excluded.iter().any(|pattern| pattern.admits(cx, &base, part));
                let is_wanted = pattern.admits(cx, &base, &entry.path) && !entry.path.ancestors().any(is_excluded);
                if is_wanted && !entry.leads_to_folder(cx) {
                    found.insert(text_of(&entry.path));
                }
            }
        }
        Ok(found.into_iter().collect())
    }
}
