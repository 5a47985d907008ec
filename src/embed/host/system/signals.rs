//! Trapped signals.
//!
//! A handler cannot be taken back, so one whose trap has ended does what the signal does by default.
//! `SIGINT` is the exception: it is left to whoever passes it on to the VM's `InterruptHandle`.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::{consts, flag};

use super::Signal;

#[derive(Debug, Default)]
struct Trap {
    has_come: Arc<AtomicBool>,
    has_ended: Arc<AtomicBool>,
}

impl Trap {
    fn install(signal: Signal) -> io::Result<Self> {
        let trap = Self::default();
        let number = match signal {
            Signal::Interrupt => consts::SIGINT,
            Signal::Terminate => consts::SIGTERM,
            #[cfg(unix)]
            Signal::HangUp => consts::SIGHUP,
            #[cfg(not(unix))]
            Signal::HangUp => return Ok(trap),
        };
        if signal != Signal::Interrupt {
            flag::register_conditional_default(number, trap.has_ended.clone())?;
        }
        flag::register(number, trap.has_come.clone())?;
        Ok(trap)
    }
}

impl Drop for Trap {
    fn drop(&mut self) {
        self.has_ended.store(true, Ordering::SeqCst);
    }
}

/// One place for each [`Signal`].
#[derive(Debug, Default)]
pub struct Traps([Option<Trap>; 3]);

impl Traps {
    pub fn set(&mut self, signal: Signal, is_trapped: bool) -> io::Result<()> {
        let place = &mut self.0[signal as usize];
        if is_trapped && place.is_none() {
            *place = Some(Trap::install(signal)?);
        }
        if let Some(trap) = place {
            trap.has_come.store(false, Ordering::SeqCst);
            trap.has_ended.store(!is_trapped, Ordering::SeqCst);
        }
        Ok(())
    }

    pub fn take(&self, signal: Signal) -> bool {
        self.0[signal as usize].as_ref().is_some_and(|trap| trap.has_come.swap(false, Ordering::SeqCst))
    }
}
