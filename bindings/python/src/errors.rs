//! Failures and panics as Python's exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::{PyInterruptedError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::{PyErr, PyResult, create_exception};
use tilefall_calls::Failure;
use tilefall_model::Error;

create_exception!(
    tilefall,
    BudgetError,
    PyRuntimeError,
    "Work or memory ran out, or the generator gave up. This says nothing about the puzzle."
);

/// What comes before a list of flags, which Python spells its own way.
const OPTIONS: &str = "; the options are ";

pub fn raise(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    let message = failure.to_string();
    match failure {
        Failure::Input(_) => PyValueError::new_err(match message.split_once(OPTIONS) {
            Some((start, flags)) => format!("{start}{OPTIONS}{}", flags.replace('-', "_")),
            None => message,
        }),
        Failure::Timeout => PyTimeoutError::new_err(message),
        Failure::Interrupted => PyInterruptedError::new_err(message),
        Failure::Budget(_) => BudgetError::new_err(message),
    }
}

pub fn raise_for_file(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        // PyO3 picks the subclass, such as `PermissionError`, by the kind.
        Error::Io { source, .. } => std::io::Error::new(source.kind(), message).into(),
        error => raise(error),
    }
}

/// PyO3's own exception for a panic is one that `except Exception` does not catch.
pub fn contained<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let literal = panic.downcast_ref::<&str>().copied();
        let message = literal.or(panic.downcast_ref::<String>().map(String::as_str));
        let message = format!("a fault in tilefall: {}", message.unwrap_or("it panicked"));
        Err(PyRuntimeError::new_err(message))
    })
}
