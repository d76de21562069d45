//! Errors on their way to Python.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use queenside::{Error, Message, Setting, Value};

use crate::exit;

pub(crate) fn refusal(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The message for a user of the package.
pub(crate) fn with_keywords(message: &Message) -> String {
    message.spelled(|Setting { name, value, .. }| match value {
        Some(Value::Switch(true)) => format!("{name}=True"),
        Some(Value::Switch(false)) => format!("{name}=False"),
        Some(Value::Number(number)) => format!("{name}={number}"),
        Some(Value::Pair(first, second)) => format!("{name}=({first}, {second})"),
        Some(Value::Word(word)) => format!("{name}={word:?}"),
        Some(Value::Words(first, second)) => format!("{name}=({first:?}, {second:?})"),
        _ => format!("{name}="),
    })
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            Error::Bug(_) => PyRuntimeError::new_err(error.to_string()),
            Error::Interrupted => PyKeyboardInterrupt::new_err(error.to_string()),
            Error::Refused(message) => refusal(with_keywords(&message)),
            _ => refusal(error),
        })
    }
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where the user's functions leave their exceptions for the caller.
#[derive(Clone, Default)]
pub(crate) struct Raised(Vec<Slot>);

impl Raised {
    /// A place for one more function.
    pub(crate) fn slot(&mut self) -> Slot {
        let slot = Slot::default();
        self.0.push(slot.clone());
        slot
    }

    pub(crate) fn include(&mut self, other: &Self) {
        if !other.0.is_empty() {
            self.0.extend_from_slice(&other.0);
            self.0.sort_by_key(|slot| Arc::as_ptr(&slot.0));
            self.0.dedup_by_key(|slot| Arc::as_ptr(&slot.0));
        }
    }

    /// Takes them all, and fails with one.
    pub(crate) fn check(&self) -> PyResult<()> {
        Vec::from_iter(self.0.iter().filter_map(|slot| locked(&slot.0).take()))
            .pop()
            .map_or(Ok(()), Err)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Slot(Arc<Mutex<Option<PyErr>>>);

impl Slot {
    /// What `call` gives, unless it or an earlier one has raised.
    pub(crate) fn guard<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if locked(&self.0).is_some() {
            return None;
        }
        let keep = |error| _ = locked(&self.0).get_or_insert(error);
        exit::attach(|py| call(py).map_err(keep).ok()).unwrap_or_else(|| {
            keep(PyRuntimeError::new_err("the interpreter is shutting down"));
            None
        })
    }
}
