//! The signals that ask a process to end.

use crate::Limits;

/// Has each of them interrupt `limits` instead, but for a hang-up that is ignored, as under `nohup`.
#[cfg(unix)]
pub(super) fn interrupt_on_termination(limits: &Limits) {
    for signal in [libc::SIGHUP, libc::SIGTERM, libc::SIGQUIT] {
        if signal != libc::SIGHUP || !is_ignored(signal) {
            // Without a handler the signal still ends the process.
            let _ = signal_hook::flag::register(signal, limits.interrupt_flag());
        }
    }
}

#[cfg(not(unix))]
pub(super) fn interrupt_on_termination(_: &Limits) {}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe interface reads a signal's disposition")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0 && old.sa_sigaction == libc::SIG_IGN
    }
}
