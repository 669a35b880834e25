//! Statuses, their messages, and the frame that every call runs in.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use taut_map::Setting;

use self::taut_status::*;

/// How a call ended.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum taut_status {
    TAUT_OK = 0,
    /// The agent fits at both ends, but no path joins them.
    TAUT_UNREACHABLE = 1,
    /// The agent does not fit at the start. This is reported before a blocked goal.
    TAUT_START_BLOCKED = 2,
    /// The agent does not fit at the goal.
    TAUT_GOAL_BLOCKED = 3,
    /// No path is within the limit on length.
    TAUT_TOO_LONG = 4,
    /// A search or a preparation needs more slices.
    TAUT_PENDING = 5,
    /// A search ended on an answer that an edit may have spoiled.
    TAUT_OUTDATED = 6,
    /// The caller's callback stopped the work.
    TAUT_CANCELLED = 7,
    /// An argument is NULL or outside its range.
    TAUT_INVALID_INPUT = 8,
    /// The id's obstacle, terrain, link or agent was removed, or belongs to another world.
    TAUT_STALE_ID = 9,
    /// A preparation would pass its memory limit, or the system refused memory or threads.
    TAUT_MEMORY_LIMIT = 10,
    /// A fault in taut itself. Free the handles that the call could change, and please report it.
    TAUT_INTERNAL_ERROR = 11,
}

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

pub(crate) struct Failure(pub taut_status, pub String);

pub(crate) fn invalid(message: impl Into<String>) -> Failure {
    Failure(TAUT_INVALID_INPUT, message.into())
}

impl From<taut::Error> for Failure {
    fn from(error: taut::Error) -> Self {
        let status = match error {
            taut::Error::Unreachable => TAUT_UNREACHABLE,
            taut::Error::StartBlocked => TAUT_START_BLOCKED,
            taut::Error::GoalBlocked => TAUT_GOAL_BLOCKED,
            taut::Error::TooLong => TAUT_TOO_LONG,
            taut::Error::Cancelled => TAUT_CANCELLED,
            taut::Error::StaleId => TAUT_STALE_ID,
            taut::Error::MemoryLimit(_) => TAUT_MEMORY_LIMIT,
            _ => TAUT_INVALID_INPUT,
        };
        Self(status, error.to_string())
    }
}

impl From<taut_map::Error> for Failure {
    fn from(error: taut_map::Error) -> Self {
        let member = |Setting { name, value, .. }| match value {
            Some("any") => "taut_grid_any_angle()".to_owned(),
            Some(value) => format!("`{name}` {value}"),
            None => format!("`{name}`"),
        };
        match error {
            taut_map::Error::Library(error) => error.into(),
            stale @ taut_map::Error::StaleLink => Self(TAUT_STALE_ID, stale.to_string()),
            other => invalid(other.message(member)),
        }
    }
}

thread_local!(static LAST_ERROR: RefCell<CString> = RefCell::default());

/// Runs a function's body, so that a failure or a panic leaves it as a status.
pub(crate) fn call(body: impl FnOnce() -> Result) -> taut_status {
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return TAUT_OK,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let cause = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
            Failure(TAUT_INTERNAL_ERROR, format!("a fault in taut: {cause}"))
        }
    };
    // There is nowhere to keep it if the call comes from a destructor while the thread ends.
    _ = LAST_ERROR.try_with(|last| last.replace(CString::new(message).unwrap_or_default()));
    status
}

/// Why this thread's last call did not return TAUT_OK, in UTF-8. It is valid until the next such.
#[unsafe(no_mangle)]
pub extern "C" fn taut_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// cbindgen:ignore
const NAMES: [(taut_status, &CStr); 12] = [
    (TAUT_OK, c"ok"),
    (TAUT_UNREACHABLE, c"unreachable"),
    (TAUT_START_BLOCKED, c"start_blocked"),
    (TAUT_GOAL_BLOCKED, c"goal_blocked"),
    (TAUT_TOO_LONG, c"too_long"),
    (TAUT_PENDING, c"pending"),
    (TAUT_OUTDATED, c"outdated"),
    (TAUT_CANCELLED, c"cancelled"),
    (TAUT_INVALID_INPUT, c"invalid_input"),
    (TAUT_STALE_ID, c"stale_id"),
    (TAUT_MEMORY_LIMIT, c"memory_limit"),
    (TAUT_INTERNAL_ERROR, c"internal_error"),
];

/// The status with a name, which for the reasons why there is no path is the library's own.
pub(crate) fn status_named(name: &str) -> taut_status {
    let known = NAMES.into_iter().find(|(_, known)| known.to_bytes() == name.as_bytes());
    known.map_or(TAUT_INTERNAL_ERROR, |(status, _)| status)
}

/// The name of a taut_status, such as "ok" or "goal_blocked", or "unknown".
#[unsafe(no_mangle)]
pub extern "C" fn taut_status_name(status: i32) -> *const c_char {
    let known = NAMES.into_iter().find(|(known, _)| *known as i32 == status);
    known.map_or(c"unknown", |(_, name)| name).as_ptr()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        assert_eq!(call(|| panic!("slot {} is empty", 7)), TAUT_INTERNAL_ERROR);
        assert_eq!(LAST_ERROR.take().to_str(), Ok("a fault in taut: slot 7 is empty"));
    }
}
