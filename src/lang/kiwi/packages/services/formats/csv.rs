//! CSV. A quote may open anywhere in a field, and an empty line is a row of one empty field.

use super::schema::FieldType;
use super::*;

fn column_type(types: &[FieldType], index: usize) -> FieldType {
    types.get(index).copied().unwrap_or(FieldType::String)
}

struct Reader<'a> {
    rest: &'a str,
    delimiter: char,
    field: String,
}

impl<'a> Reader<'a> {
    fn new(input: &'a str, delimiter: OrNone<Utf8>) -> Self {
        let delimiter = delimiter.0.and_then(|text| text.chars().next()).unwrap_or(',');
        Self { rest: input, delimiter, field: String::new() }
    }

    /// Reads into `self.field`, and tells whether the row goes on.
    fn next_field(&mut self) -> bool {
        self.field.clear();
        loop {
            let end = self.rest.find([self.delimiter, '"', '\n', '\r']).unwrap_or(self.rest.len());
            self.field.push_str(&self.rest[..end]);
            let mut after = self.rest[end..].chars();
            let stop = after.next();
            self.rest = after.as_str();
            match stop {
                Some('"') => self.quoted_part(),
                Some('\r') if self.delimiter != '\r' => {
                    self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
                    return false;
                }
                _ => return stop == Some(self.delimiter),
            }
        }
    }

    fn quoted_part(&mut self) {
        loop {
            let (inside, after) = self.rest.split_once('"').unwrap_or((self.rest, ""));
            self.field.push_str(inside);
            self.rest = after;
            let Some(more) = after.strip_prefix('"') else { return };
            self.field.push('"');
            self.rest = more;
        }
    }

    /// The fields of the next row, of which the first have these types.
    fn row<'v>(&mut self, cx: &mut Context<'v>, types: &[FieldType]) -> Result<List<'v>> {
        let row = List::new(cx, &[]);
        loop {
            let goes_on = self.next_field();
            let field = column_type(types, row.len(cx)).parse(cx, &self.field)?;
            row.push(cx, field)?;
            cx.spend(self.field.len());
            cx.poll()?;
            if !goes_on {
                return Ok(row);
            }
        }
    }

    fn rows<'v>(mut self, cx: &mut Context<'v>) -> Result<List<'v>> {
        let rows = List::new(cx, &[]);
        while !self.rest.is_empty() {
            cx.scope(|cx| self.row(cx, &[]).and_then(|row| rows.push(cx, *row)))?;
        }
        Ok(rows)
    }

    /// A hashmap for each row. The first row has the headers, unless they are given.
    fn records<'v>(mut self, cx: &mut Context<'v>, headers: Option<List>, types: &[FieldType]) -> Result<List<'v>> {
        let headers = match headers {
            Some(given) => cx.pin_all(given.items(cx)),
            None => self.row(cx, &[]).map(|first| cx.pin_all(first.items(cx)))?,
        };
        // Interned keys are found by identity.
        let interned = |header| Str::exact(header).map_or(header, |text| *cx.intern(text));
        let headers: Vec<Value> = headers.into_iter().map(interned).collect();
        let records = List::new(cx, &[]);
        while !self.rest.is_empty() {
            cx.scope(|cx| {
                let (row, record) = (self.row(cx, types)?, Dict::new(cx));
                cx.spend(headers.len());
                for (index, &header) in headers.iter().enumerate() {
                    let field = row.get(cx, index).map_or_else(|| column_type(types, index).parse(cx, ""), Ok)?;
                    hashmap::insert(cx, record, header, field)?;
                }
                records.push(cx, *record)
            })?;
        }
        Ok(records)
    }
}

#[natives]
impl Csv {
    fn parse<'v>(cx: &mut Context<'v>, input: Utf8, delimiter: OrNone<Utf8>) -> Result<List<'v>> {
        Reader::new(&input, delimiter).rows(cx)
    }

    fn parse_file<'v>(cx: &mut Context<'v>, file_path: FilePath, delimiter: OrNone<Utf8>) -> Result<List<'v>> {
        Reader::new(&read_named_text(cx, &file_path)?, delimiter).rows(cx)
    }

    fn to_maps<'v>(cx: &mut Context<'v>, input: Utf8, delimiter: OrNone<Utf8>) -> Result<List<'v>> {
        Reader::new(&input, delimiter).records(cx, None, &[])
    }

    fn file_to_maps<'v>(cx: &mut Context<'v>, file_path: FilePath, delimiter: OrNone<Utf8>) -> Result<List<'v>> {
        Reader::new(&read_named_text(cx, &file_path)?, delimiter).records(cx, None, &[])
    }

    fn _records<'v>(
        cx: &mut Context<'v>,
        input: Utf8,
        delimiter: OrNone<Utf8>,
        headers: OrNone<List>,
        schema: OrNone<List>,
    ) -> Result<List<'v>> {
        let types: Vec<_> = strings_of(cx, schema.0)?.iter().map(|name| FieldType::named(name)).collect();
        Reader::new(&input, delimiter).records(cx, headers.0, &types)
    }
}
