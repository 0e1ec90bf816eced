//! Being asked to stop: by Ctrl-C, by SIGTERM (a scheduler, `timeout`) or by a closed terminal (SIGHUP on Unix).

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::console;

const SIGINT: u8 = 2;
/// `timeout` and `mpirun` may deliver one signal twice. Nobody types this fast.
const REPEAT_AFTER: Duration = Duration::from_millis(50);

/// The number of the signal that came; 0 for none.
static SIGNAL: AtomicU8 = AtomicU8::new(0);

/// From now on a signal only sets [`should_stop`]. A second Ctrl-C ends the program at once.
pub(super) fn catch() {
    let first = OnceLock::new();
    let on_ctrl_c = move || {
        if first.get_or_init(Instant::now).elapsed() > REPEAT_AFTER {
            std::process::exit((128 + SIGINT).into());
        } else if SIGNAL.swap(SIGINT, Relaxed) == 0 {
            console::tell("\nStopping, and writing what was asked for. Ctrl-C again quits without that.");
        }
    };
    // It fails only if the embedding program has its own handler.
    ctrlc::set_handler(on_ctrl_c).ok();
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(catch_termination);
}

/// When the console is closed, Windows ends the program as soon as a handler returns, as ctrlc's does at once, or else
/// after five seconds. So this one, which is asked first, never returns.
#[cfg(windows)]
#[allow(unsafe_code)]
fn catch_termination() {
    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
    const SIGHUP: u8 = 1;
    extern "system" fn note(event: u32) -> windows_sys::core::BOOL {
        if let CTRL_C_EVENT | CTRL_BREAK_EVENT = event {
            return false.into();
        }
        SIGNAL.store(SIGHUP, Relaxed);
        loop {
            std::thread::park();
        }
    }
    // SAFETY: the handler has the type that Windows calls, and runs on a thread of its own.
    unsafe { SetConsoleCtrlHandler(Some(note), true.into()) };
}

/// ctrlc can catch these too, but would not say which came, and would undo `nohup`.
#[cfg(unix)]
#[allow(unsafe_code)]
fn catch_termination() {
    extern "C" fn note(signal: libc::c_int) {
        SIGNAL.store(signal as u8, Relaxed);
    }
    for signal in [libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: the handler only stores to an atomic, which is allowed during a signal.
        unsafe {
            if libc::signal(signal, libc::SIG_IGN) != libc::SIG_IGN {
                libc::signal(signal, note as extern "C" fn(libc::c_int) as libc::sighandler_t);
            }
        }
    }
}

/// For a command that has nothing to show until it is done.
pub(super) fn exit_on_ctrl_c() {
    ctrlc::set_handler(|| std::process::exit((128 + SIGINT).into())).ok();
}

pub(super) fn should_stop() -> bool {
    SIGNAL.load(Relaxed) != 0
}

/// As a shell reports it: 128 more than the signal's number.
pub(super) fn exit_status() -> Option<u8> {
    should_stop().then(|| 128 + SIGNAL.load(Relaxed))
}
