//! Colours, the cursor and prompts. Control sequences go only to a terminal.

use super::*;

/// In Kiwi's order, each with the ANSI code that makes it the foreground.
const COLORS: [(&str, u8); 16] = [
    ("BLACK", 30),
    ("DARK_BLUE", 34),
    ("DARK_GREEN", 32),
    ("DARK_CYAN", 36),
    ("DARK_RED", 31),
    ("DARK_MAGENTA", 35),
    ("DARK_YELLOW", 33),
    ("GRAY", 37),
    ("DARK_GRAY", 90),
    ("BLUE", 94),
    ("GREEN", 92),
    ("CYAN", 96),
    ("RED", 91),
    ("MAGENTA", 95),
    ("YELLOW", 93),
    ("WHITE", 97),
];
/// From a foreground's code to the background's.
const BACKGROUND_OFFSET: u8 = 10;
/// What `size` gives without a terminal.
const DEFAULT_SIZE: (u16, u16) = (80, 24);

fn control(cx: &mut Context, sequence: &str) -> Result<()> {
    if !cx.host().is_terminal(Stream::Output) {
        return Ok(());
    }
    runtime::write_out(cx, format!("\x1b{sequence}").as_bytes()).and_then(|()| runtime::flush(cx))
}

#[natives]
impl Console {
    /// An unknown name is black.
    fn map_color(name: Utf8) -> usize {
        COLORS.iter().position(|(known, _)| known.eq_ignore_ascii_case(&name)).unwrap_or(0)
    }

    fn get_colors<'v>(cx: &mut Context<'v>) -> Dict<'v> {
        let colors = Dict::new(cx);
        COLORS.iter().enumerate().for_each(|(index, &(name, _))| colors.set_str(cx, name, index));
        colors
    }

    fn fg(cx: &mut Context, color: Utf8) -> Result<()> {
        control(cx, &format!("[{}m", COLORS[Self::map_color(color)].1))
    }

    fn bg(cx: &mut Context, color: Utf8) -> Result<()> {
        control(cx, &format!("[{}m", COLORS[Self::map_color(color)].1 + BACKGROUND_OFFSET))
    }

    fn reset(cx: &mut Context) -> Result<()> {
        control(cx, "[39;49m")
    }

    fn clear(cx: &mut Context) -> Result<()> {
        control(cx, "[H").and_then(|()| control(cx, "[2J"))
    }

    fn cursor_visible(cx: &mut Context, is_visible: bool) -> Result<()> {
        control(cx, if is_visible { "[?25h" } else { "[?25l" })
    }

    fn title(cx: &mut Context, new_title: Utf8) -> Result<()> {
        control(cx, &format!("]0;{}\x07", new_title.replace(char::is_control, "")))
    }

    fn size<'v>(cx: &mut Context<'v>) -> Dict<'v> {
        let (width, height) = cx.host().terminal_size(Stream::Output).unwrap_or(DEFAULT_SIZE);
        hashmap::record(cx, &[("width", Value::int(width.into())), ("height", Value::int(height.into()))])
    }

    pub(super) fn write<'v>(cx: &mut Context<'v>, msg: OrNone<Value<'v>>) -> Result<()> {
        let Some(message) = msg.0 else { return Ok(()) };
        let text = value::lossy(value::printed(cx, message)?);
        runtime::write_out(cx, text.as_bytes())
    }

    fn writeln<'v>(cx: &mut Context<'v>, msg: OrNone<Value<'v>>) -> Result<()> {
        Self::write(cx, msg).and_then(|()| runtime::write_out(cx, b"\n"))
    }

    fn writeline<'v>(cx: &mut Context<'v>, msg: OrNone<Value<'v>>) -> Result<()> {
        Self::writeln(cx, msg)
    }

    fn read<'v>(cx: &mut Context<'v>, msg: OrNone<Value<'v>>) -> Result<String> {
        Prompting::input(cx, msg)
    }

    fn readline<'v>(cx: &mut Context<'v>, msg: OrNone<Value<'v>>) -> Result<String> {
        Prompting::input(cx, msg)
    }
}

#[natives]
impl Prompting {
    fn input<'v>(cx: &mut Context<'v>, msg: OrNone<Value<'v>>) -> Result<String> {
        Console::write(cx, msg).and_then(|()| stdin::read_line(cx))
    }
}
