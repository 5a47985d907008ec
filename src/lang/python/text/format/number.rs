//! What a specification means for integers, floats and complex numbers.

use heddle::text::{MAX_CODE_POINT, TextBuf};
use heddle::*;

use super::digits::{Notation, OVERHEAD, Style, push_float};
use super::layout::{Numeral, write_padded};
use super::specification::{Align, Sign, Specification};
use crate::lang::python::numbers::int_digits;
use crate::lang::python::text::output::{append, make_room};

pub(super) fn write_int(cx: &mut Context, out: &mut Vec<u8>, int: Int, spec: &Specification) -> Result<()> {
    let refusal = match spec.kind.unwrap_or('d') {
        'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%' => return write_float(cx, out, cx.int_to_float(int)?, spec),
        kind if !matches!(kind, 'b' | 'c' | 'd' | 'n' | 'o' | 'x' | 'X') => return Err(spec.unknown_kind(cx)),
        _ if spec.precision.is_some() => "Precision not allowed in integer format specifier",
        _ if spec.drops_negative_zero => "Negative zero coercion (z) not allowed in integer format specifier",
        'c' if spec.sign.is_some() => "Sign not allowed with integer format specifier 'c'",
        'c' if spec.alternate => "Alternate form (#) not allowed with integer format specifier 'c'",
        'c' if int.to_i64().is_none() => {
            return Err(cx.error(&classes::OVERFLOW_ERROR, "Python int too large to convert to C long"));
        }
        'c' => return write_padded(cx, out, (character(cx, int)?.as_bytes(), 1), spec, Align::Right),
        _ => return write_digits(cx, out, int, spec),
    };
    Err(cx.value_error(refusal))
}

/// The text of the code point that an integer stands for.
pub(super) fn character(cx: &Context, int: Int) -> Result<TextBuf> {
    let point = u32::try_from(int.saturate()).ok().filter(|&point| point <= MAX_CODE_POINT);
    let point = point.ok_or_else(|| cx.error(&classes::OVERFLOW_ERROR, "%c arg not in range(0x110000)"))?;
    Ok(TextBuf::from_iter([point]))
}

/// Appends an integer in the base that the kind names. The precision is the least number of digits.
pub(super) fn write_digits(cx: &mut Context, out: &mut Vec<u8>, int: Int, spec: &Specification) -> Result<()> {
    let (radix, prefix) = match spec.kind {
        Some('b') => (2, b"0b".as_slice()),
        Some('o') => (8, b"0o".as_slice()),
        Some('x') => (16, b"0x".as_slice()),
        Some('X') => (16, b"0X".as_slice()),
        _ => (10, b"".as_slice()),
    };
    let (mut decimal, mut binary, mut long);
    let whole: &[u8] = match int.to_i64().map(i64::unsigned_abs) {
        Some(magnitude) if radix == 10 => {
            decimal = itoa::Buffer::new();
            decimal.format(magnitude).as_bytes()
        }
        Some(magnitude) => {
            binary = [0; 64];
            small_digits(&mut binary, magnitude, radix, spec.kind == Some('X'))
        }
        None => {
            long = int_digits(cx, int, radix)?;
            if spec.kind == Some('X') {
                long.make_ascii_uppercase();
            }
            long.as_bytes()
        }
    };
    let (prefix, least_digits) = (if spec.alternate { prefix } else { b"" }, spec.precision.unwrap_or(0));
    Numeral { is_negative: int.is_negative(), prefix, whole, least_digits, rest: b"" }.write(cx, out, spec)
}

/// The digits of a magnitude in a base that is a power of two.
fn small_digits(buffer: &mut [u8; 64], magnitude: u64, radix: u32, is_upper: bool) -> &[u8] {
    let symbols = if is_upper { b"0123456789ABCDEF" } else { b"0123456789abcdef" };
    let bits = radix.ilog2() as usize;
    let digits = &mut buffer[..magnitude.max(1).ilog2() as usize / bits + 1];
    for (place, digit) in digits.iter_mut().rev().enumerate() {
        *digit = symbols[(magnitude >> (place * bits)) as usize & (radix as usize - 1)];
    }
    digits
}

pub(super) fn write_float(cx: &mut Context, out: &mut Vec<u8>, float: f64, spec: &Specification) -> Result<()> {
    if !matches!(spec.kind, None | Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | 'n' | '%')) {
        return Err(spec.unknown_kind(cx));
    }
    write_real(cx, out, float, spec, spec.kind.is_none())
}

fn write_real(cx: &mut Context, out: &mut Vec<u8>, float: f64, spec: &Specification, looks_real: bool) -> Result<()> {
    let precision = spec.precision.unwrap_or(6);
    if precision > i32::MAX as usize {
        return Err(cx.value_error("precision too big"));
    }
    let notation = match spec.kind {
        Some('f' | 'F' | '%') => Notation::Fixed(precision),
        Some('e' | 'E') => Notation::Scientific(precision),
        None if spec.precision.is_none() => Notation::Shortest,
        _ => Notation::General(precision),
    };
    let float = if spec.kind == Some('%') { float * 100.0 } else { float };
    let mut text = Vec::new();
    make_room(cx, &mut text, precision + OVERHEAD)?;
    if float.is_finite() {
        push_float(&mut text, float.abs(), notation, Style { alternate: spec.alternate, looks_real });
    } else {
        text.extend(if float.is_nan() { b"nan" } else { b"inf" });
    }
    match spec.kind {
        Some('%') => text.push(b'%'),
        Some('E' | 'F' | 'G') => text.make_ascii_uppercase(),
        _ => {}
    }
    let shows_zero = || float.is_finite() && !text.iter().any(|digit| matches!(digit, b'1'..=b'9'));
    let is_negative = float.is_sign_negative() && !float.is_nan() && !(spec.drops_negative_zero && shows_zero());
    let (whole, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    Numeral { is_negative, whole, rest, ..Numeral::default() }.write(cx, out, spec)
}

pub(super) fn write_complex(
    cx: &mut Context,
    out: &mut Vec<u8>,
    real: f64,
    imag: f64,
    spec: &Specification,
) -> Result<()> {
    if !matches!(spec.kind, None | Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | 'n')) {
        return Err(spec.unknown_kind(cx));
    } else if spec.fill() == b'0'.into() {
        return Err(cx.value_error("Zero padding is not allowed in complex format specifier"));
    } else if spec.align == Some(Align::AfterSign) {
        return Err(cx.value_error("'=' alignment flag is not allowed in complex format specifier"));
    }
    let (mut text, mut part) = (Vec::new(), Specification { width: 0, ..*spec });
    let shows_real = spec.kind.is_some() || real.to_bits() != 0;
    let is_enclosed = spec.kind.is_none() && shows_real;
    text.extend(is_enclosed.then_some(b'('));
    if shows_real {
        write_real(cx, &mut text, real, &part, false)?;
        part.sign = Some(Sign::Plus);
    }
    write_real(cx, &mut text, imag, &part, false)?;
    append(cx, &mut text, if is_enclosed { b"j)" } else { b"j" })?;
    write_padded(cx, out, (&text, text.len()), spec, Align::Right)
}
