//! Printing a date in a format.

use heddle::*;

use super::pattern::{Piece, pieces};
use super::{MONTHS, WEEKDAYS, local_rules, weekday};
use crate::lang::kiwi::value::{Ticks, invalid_operation};

fn padded(number: impl Into<i64>, width: usize) -> String {
    let digits = number.into().to_string();
    "0".repeat(width.saturating_sub(digits.len())) + &digits
}

fn name(full: &str, count: usize) -> String {
    (if count == 3 { &full[..3] } else { full }).to_owned()
}

fn field(cx: &mut Context, date: Ticks, letter: char, count: usize) -> String {
    let (civil, width) = (date.civil(), count.min(2));
    let fraction = || padded(date.count() % Ticks::SECOND, 7)[..count].to_owned();
    match letter {
        'y' => padded(if count <= 2 { civil.year() % 100 } else { civil.year() }, count),
        'M' if count > 2 => name(MONTHS[civil.month() as usize - 1], count),
        'M' => padded(civil.month(), width),
        'd' if count > 2 => name(WEEKDAYS[usize::from(weekday(date))], count),
        'd' => padded(civil.day(), width),
        'H' => padded(civil.hour(), width),
        'h' => padded((civil.hour() + 11) % 12 + 1, width),
        'm' => padded(civil.minute(), width),
        's' => padded(civil.second(), width),
        'f' => fraction(),
        'F' => fraction().trim_end_matches('0').to_owned(),
        't' => (if civil.hour() < 12 { "AM" } else { "PM" })[..width].to_owned(),
        'g' => "A.D.".to_owned(),
        'z' => {
            let minutes = local_rules(cx, date).0.seconds() / 60;
            let hours = format!("{}{}", if minutes < 0 { '-' } else { '+' }, padded(minutes.abs() / 60, width));
            if count > 2 { format!("{hours}:{:02}", minutes.abs() % 60) } else { hours }
        }
        // A date has no zone for `K` to show.
        _ => String::new(),
    }
}

pub(crate) fn format(cx: &mut Context, date: Ticks, format: &str) -> Result<String> {
    cx.reserve(format.len(), 2 * size_of::<Piece>())?;
    let pieces = pieces(format).ok_or_else(|| invalid_operation(cx, format!("Invalid date format `{format}`.")))?;
    let mut out = String::new();
    for piece in pieces {
        cx.poll()?;
        match piece {
            Piece::Literal(character) => out.push(character),
            Piece::Field(letter, count) => match field(cx, date, letter, count) {
                nothing if nothing.is_empty() && letter == 'F' && out.ends_with('.') => drop(out.pop()),
                text => out.push_str(&text),
            },
        }
    }
    Ok(out)
}
