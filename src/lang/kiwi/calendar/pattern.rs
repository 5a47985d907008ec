//! Format strings, such as `yyyy-MM-dd`, which both printing and exact parsing follow.

pub(super) enum Piece {
    /// A letter, and how many times it is repeated.
    Field(char, usize),
    Literal(char),
}

/// What a format of one letter stands for.
fn standard(letter: char) -> Option<&'static str> {
    Some(match letter {
        'd' => "MM/dd/yyyy",
        'D' => "dddd, dd MMMM yyyy",
        'f' => "dddd, dd MMMM yyyy HH:mm",
        'F' | 'U' => "dddd, dd MMMM yyyy HH:mm:ss",
        'g' => "MM/dd/yyyy HH:mm",
        'G' => "MM/dd/yyyy HH:mm:ss",
        'm' | 'M' => "MMMM dd",
        'o' | 'O' => "yyyy-MM-ddTHH:mm:ss.fffffffK",
        'r' | 'R' => "ddd, dd MMM yyyy HH:mm:ss 'GMT'",
        's' => "yyyy-MM-ddTHH:mm:ss",
        't' => "HH:mm",
        'T' => "HH:mm:ss",
        'u' => "yyyy-MM-dd HH:mm:ssZ",
        'y' | 'Y' => "yyyy MMMM",
        _ => return None,
    })
}

/// The pieces of a format, unless it is malformed.
pub(super) fn pieces(format: &str) -> Option<Vec<Piece>> {
    let format = if let Ok(letter) = format.parse() { standard(letter)? } else { format };
    let (mut characters, mut pieces) = (format.chars().peekable(), Vec::new());
    while let Some(first) = characters.next() {
        match first {
            '%' => {}
            '\\' => pieces.push(Piece::Literal(characters.next()?)),
            '\'' | '"' => loop {
                match characters.next()? {
                    '\\' => pieces.push(Piece::Literal(characters.next()?)),
                    quote if quote == first => break,
                    other => pieces.push(Piece::Literal(other)),
                }
            },
            _ if "dfFghHKmMstyz".contains(first) => {
                let count = 1 + std::iter::from_fn(|| characters.next_if_eq(&first)).count();
                if first.eq_ignore_ascii_case(&'f') && count > 7 {
                    return None;
                }
                pieces.push(Piece::Field(first, count));
            }
            _ => pieces.push(Piece::Literal(first)),
        }
    }
    Some(pieces)
}
