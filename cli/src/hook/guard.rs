//! Makes sure that the process ends soon and with status 0, whatever happens to it.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{env, process, thread};

use crate::home::health::{Cause, Failure};

/// How long a timeout's own report may take: the disk may be what hangs.
const REPORT_LIMIT: Duration = Duration::from_millis(200);

/// What running out of time would mean just now.
static WAITING_FOR: Mutex<Cause> = Mutex::new(Cause::Timeout);
static PANIC_MESSAGE: Mutex<String> = Mutex::new(String::new());

/// The `usual` limit, unless `DEMUR_TIMEOUT_MS` sets another.
pub fn time_limit(usual: Duration) -> Duration {
    env::var("DEMUR_TIMEOUT_MS").ok().and_then(|ms| ms.parse().ok()).map_or(usual, Duration::from_millis)
}

/// Runs `work`, and hands `report` its error, its panic or its running out of time.
pub fn run(
    limit: Duration,
    work: impl FnOnce() -> Result<(), Failure>,
    report: impl Fn(&Failure) + Clone + Send + 'static,
) {
    #[cfg(unix)]
    survive_signals();
    panic::set_hook(Box::new(|panic| {
        *PANIC_MESSAGE.lock().unwrap_or_else(PoisonError::into_inner) = panic.to_string()
    }));
    watch(limit, report.clone());
    if let Err(failure) = catching(work) {
        // A panic while reporting has nowhere to go.
        let _ = panic::catch_unwind(AssertUnwindSafe(|| report(&failure)));
    }
}

/// Runs a step that may block, so that a timeout during it is put down to `cause`.
pub fn waiting<T>(cause: Cause, step: impl FnOnce() -> T) -> T {
    let set = |cause| *WAITING_FOR.lock().unwrap_or_else(PoisonError::into_inner) = cause;
    set(cause);
    let result = step();
    set(Cause::Timeout);
    result
}

fn catching(work: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(Failure::new(Cause::Panic, PANIC_MESSAGE.lock().unwrap_or_else(PoisonError::into_inner)))
    })
}

fn watch(limit: Duration, report: impl Fn(&Failure) + Send + 'static) {
    // Where no thread can be had, the client's own timeout is the guard.
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(limit);
        let _ = thread::Builder::new().spawn(|| {
            thread::sleep(REPORT_LIMIT);
            process::exit(0);
        });
        let cause = *WAITING_FOR.lock().unwrap_or_else(PoisonError::into_inner);
        report(&cause.into());
        process::exit(0);
    });
}

/// A file size limit becomes a write error, and an abort (no memory or no stack) a quiet exit.
#[cfg(unix)]
fn survive_signals() {
    use std::sync::Arc;

    use signal_hook::consts::{SIGABRT, SIGXFSZ};
    // Neither fails for these signals, and the hook would go on if one did.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    let _ = signal_hook::flag::register_conditional_shutdown(SIGABRT, 0, Arc::new(true.into()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_failure() {
        assert_eq!(catching(|| panic!("on purpose")).unwrap_err().cause, Cause::Panic);
    }
}
