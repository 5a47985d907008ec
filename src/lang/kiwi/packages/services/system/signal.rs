//! Signals from the host. The package's source keeps their handlers.

use super::*;

/// Any other name can only be raised by the program itself.
fn named(name: &str) -> Option<Signal> {
    match name {
        "SIGINT" => Some(Signal::Interrupt),
        "SIGTERM" => Some(Signal::Terminate),
        "SIGHUP" => Some(Signal::HangUp),
        _ => None,
    }
}

#[natives]
impl Signals {
    fn _checked_name(cx: &mut Context, sig: Utf8) -> Result<String> {
        permit(cx, "signal").map(|()| sig.to_uppercase())
    }

    fn _set_trapped(cx: &mut Context, name: Utf8, is_trapped: bool) -> Result<()> {
        permit(cx, "signal")?;
        let Some(signal) = named(&name) else { return Ok(()) };
        cx.host().trap_signal(signal, is_trapped).or_fail_to(cx, format_args!("trap {}", name.0))?;
        if signal == Signal::Interrupt {
            cx.ignore_interrupts(is_trapped);
        }
        Ok(())
    }

    fn _has_come(cx: &mut Context, name: Utf8) -> bool {
        named(&name).is_some_and(|signal| cx.host().take_signal(signal))
    }
}
