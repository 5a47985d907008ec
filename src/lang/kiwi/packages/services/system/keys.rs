//! Single keys from a terminal, with the names that .NET gives them.

use super::console::Console;
use super::*;

const ESCAPE: u8 = 0x1b;
// The bits that xterm uses.
const SHIFT: u8 = 1;
const ALT: u8 = 2;
const CONTROL: u8 = 4;

/// A key's character, its character with Shift on a US keyboard, and its name.
const PUNCTUATION: [(char, char, &str); 11] = [
    (';', ':', "Oem1"),
    ('=', '+', "OemPlus"),
    (',', '<', "OemComma"),
    ('-', '_', "OemMinus"),
    ('.', '>', "OemPeriod"),
    ('/', '?', "Oem2"),
    ('`', '~', "Oem3"),
    ('[', '{', "Oem4"),
    ('\\', '|', "Oem5"),
    (']', '}', "Oem6"),
    ('\'', '"', "Oem7"),
];

#[derive(Debug, PartialEq, Eq)]
struct Key {
    name: String,
    /// Only a printable one.
    character: Option<char>,
    modifiers: u8,
}

impl Key {
    fn of_character(character: char) -> Self {
        let punctuation = PUNCTUATION.iter().find(|&&(plain, shifted, _)| [plain, shifted].contains(&character));
        let (name, modifiers) = match character {
            '\r' | '\n' => ("Enter".into(), 0),
            '\t' => ("Tab".into(), 0),
            '\x08' | '\x7f' => ("Backspace".into(), 0),
            '\x1b' => ("Escape".into(), 0),
            ' ' => ("Spacebar".into(), 0),
            '\x01'..='\x1a' => (char::from(b'@' + character as u8).into(), CONTROL),
            'a'..='z' => (character.to_ascii_uppercase().into(), 0),
            'A'..='Z' => (character.into(), SHIFT),
            '0'..='9' => (format!("D{character}"), 0),
            _ if let Some(&(plain, _, name)) = punctuation => (name.into(), if plain == character { 0 } else { SHIFT }),
            _ => ("None".into(), 0),
        };
        Self { name, character: Some(character).filter(|character| !character.is_control()), modifiers }
    }

    /// The key that sends `ESC [` or `ESC O`, and then these bytes.
    fn of_sequence(bytes: impl Iterator<Item = u8>) -> Self {
        let (mut numbers, mut index, mut last) = ([0_u8; 2], 0, 0);
        for byte in bytes {
            match byte {
                b'0'..=b'9' => numbers[index] = numbers[index].saturating_mul(10).saturating_add(byte - b'0'),
                b';' => index = 1,
                _ => {
                    last = byte;
                    break;
                }
            }
        }
        let name = match (last, numbers[0]) {
            (b'A', _) => "UpArrow".into(),
            (b'B', _) => "DownArrow".into(),
            (b'C', _) => "RightArrow".into(),
            (b'D', _) => "LeftArrow".into(),
            (b'H', _) | (b'~', 1 | 7) => "Home".into(),
            (b'F', _) | (b'~', 4 | 8) => "End".into(),
            (b'~', 2) => "Insert".into(),
            (b'~', 3) => "Delete".into(),
            (b'~', 5) => "PageUp".into(),
            (b'~', 6) => "PageDown".into(),
            (b'P'..=b'S', _) => format!("F{}", last - b'O'),
            (b'~', number @ 11..=15) => format!("F{}", number - 10),
            (b'~', number @ 17..=21) => format!("F{}", number - 11),
            (b'~', number @ 23..=24) => format!("F{}", number - 12),
            (b'Z', _) => return Self { modifiers: SHIFT, ..Self::of_character('\t') },
            _ => "None".into(),
        };
        Self { name, character: None, modifiers: numbers[1].saturating_sub(1) }
    }

    /// `more` has the bytes that came with the first. Those after the key's own are left in it.
    fn decode(first: u8, more: &mut dyn Iterator<Item = u8>) -> Self {
        if first != ESCAPE {
            let followers = first.leading_ones().saturating_sub(1) as usize;
            let bytes: Vec<u8> = [first].into_iter().chain(more.take(followers)).collect();
            return Self::of_character(String::from_utf8_lossy(&bytes).chars().next().unwrap_or_default());
        }
        match more.next() {
            None | Some(ESCAPE) => Self::of_character(ESCAPE.into()),
            Some(b'[' | b'O') => Self::of_sequence(more),
            Some(second) => {
                let key = Self::decode(second, more);
                Self { modifiers: key.modifiers | ALT, ..key }
            }
        }
    }
}

fn next_key(cx: &mut Context) -> Result<Option<Key>> {
    let first = stdin::next_byte(cx)?;
    Ok(first.map(|first| Key::decode(first, &mut std::iter::from_fn(|| stdin::buffered_byte(cx)))))
}

/// The terminal gets its settings back however the action ends.
fn with_raw_input<T>(cx: &mut Context, action: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
    cx.host().set_raw_input(true).or_raise(cx, "KiwiError", |error| format!("Failed to read key: {error}"))?;
    let outcome = action(cx);
    let restored = cx.host().set_raw_input(false);
    outcome.and_then(|result| restored.or_fail_to(cx, "restore the terminal").map(|()| result))
}

fn read_masked(cx: &mut Context, mask: Option<char>) -> Result<String> {
    let mut secret = String::new();
    while let Some(key) = next_key(cx)?.filter(|key| key.name != "Enter") {
        cx.poll()?;
        let shown = match key.character {
            Some(character) => {
                secret.push(character);
                mask.map(String::from)
            }
            None if key.name == "Backspace" => secret.pop().and(mask).map(|_| "\x08 \x08".into()),
            None => None,
        };
        runtime::write_out(cx, shown.unwrap_or_default().as_bytes())?;
    }
    Ok(secret)
}

#[natives]
impl Keys {
    fn readkey<'v>(cx: &mut Context<'v>, intercept: OrNone<bool>) -> Result<Dict<'v>> {
        let key = with_raw_input(cx, next_key)?;
        let key = key.ok_or_else(|| raise(cx, "KiwiError", "Failed to read key: the input has ended."))?;
        let character = key.character.map(String::from).unwrap_or_default();
        if intercept.0 == Some(false) {
            runtime::write_out(cx, character.as_bytes())?;
        }
        let is_held = |modifier| key.modifiers & modifier != 0;
        let names = [(SHIFT, "Shift"), (CONTROL, "Control"), (ALT, "Alt")];
        let held: Vec<_> = names.into_iter().filter(|&(modifier, _)| is_held(modifier)).map(|(_, name)| name).collect();
        let fields = [
            ("key", *cx.str(&key.name)),
            ("char", *cx.str(character)),
            ("modifiers", held.into_value(cx)),
            ("is_shift", Value::bool(is_held(SHIFT))),
            ("is_control", Value::bool(is_held(CONTROL))),
            ("is_alt", Value::bool(is_held(ALT))),
            ("is_printable", Value::bool(key.character.is_some())),
        ];
        Ok(hashmap::record(cx, &fields))
    }

    fn read_key<'v>(cx: &mut Context<'v>, intercept: OrNone<bool>) -> Result<Dict<'v>> {
        Self::readkey(cx, intercept)
    }

    fn read_secret<'v>(cx: &mut Context<'v>, msg: OrNone<Value<'v>>, mask: OrNone<Utf8>) -> Result<String> {
        Console::write(cx, msg)?;
        let secret = if cx.host().is_terminal(Stream::Input) {
            with_raw_input(cx, |cx| read_masked(cx, mask.0.and_then(|mask| mask.chars().next())))
        } else {
            stdin::read_line(cx)
        }?;
        runtime::write_out(cx, b"\n").map(|()| secret)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_takes_only_its_own_bytes() {
        let mut bytes = "aZ7é\x1b[A\x1b[1;5C\x1b[15~\x1bOP\x1bx\x03\r\x1b".bytes();
        let keys = std::iter::from_fn(|| Some(Key::decode(bytes.next()?, &mut bytes)));
        let described: Vec<_> = keys.map(|key| format!("{} {}", key.name, key.modifiers)).collect();
        assert_eq!(
            described.join(", "),
            "A 0, Z 1, D7 0, None 0, UpArrow 0, RightArrow 4, F5 0, F1 0, X 2, C 4, Enter 0, Escape 0"
        );
    }
}
