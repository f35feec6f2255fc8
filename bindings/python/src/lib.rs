//! `tilefall._native`: the calls on JSON text, which `python/tilefall` turns into functions.

#![cfg(feature = "extension")]

#[cfg(panic = "abort")]
compile_error!("a panic would end the interpreter; build with maturin, which has it unwind");

mod batch;
mod errors;
mod stream;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Cursor;
    use std::path::PathBuf;

    use pyo3::prelude::*;
    use tilefall_calls::{Generation, Results, give_lines};
    use tilefall_files::Output;
    use tilefall_model::Error;
    use tilefall_model::formats::Input;
    use tilefall_solver::Resources;

    #[pymodule_export]
    use crate::batch::Boards;
    #[pymodule_export]
    use crate::errors::BudgetError;
    use crate::errors::{contained, raise, raise_for_file};
    #[pymodule_export]
    use crate::stream::Stream;
    use crate::stream::alone;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// A call with one result, which is too quick to be worth a thread.
    #[pyfunction]
    fn call(name: &str, arguments: &str) -> PyResult<String> {
        let mut only = String::new();
        let keep = |result: &str| {
            only = result.into();
            true
        };
        contained(|| tilefall_calls::call(name, arguments, &alone(), keep).map_err(raise))?;
        Ok(only)
    }

    /// Any call, on threads of its own.
    #[pyfunction]
    fn start(name: String, arguments: String) -> PyResult<Stream> {
        Stream::start(move |resources, sink| {
            tilefall_calls::call(&name, &arguments, resources, sink).map_err(raise)
        })
    }

    /// Raises what `generate` would before its first puzzle.
    #[pyfunction]
    fn check_order(py: Python<'_>, arguments: &str) -> PyResult<()> {
        py.detach(|| contained(|| Generation::new(arguments, &alone()).map(drop).map_err(raise)))
    }

    /// The puzzles in the bytes of a file.
    #[pyfunction]
    fn read(name: String, bytes: &[u8]) -> PyResult<Stream> {
        let set = Input::new(name, Cursor::new(bytes.to_vec()));
        Stream::start(|resources, sink| {
            give_lines(set, resources, &mut Results::new(sink)).map_err(raise)
        })
    }

    /// Replaces a file with the results of the call `write`, or leaves it alone.
    #[pyfunction]
    fn write(path: PathBuf, arguments: String) -> PyResult<Stream> {
        Stream::start(move |resources: &Resources, _| {
            let mut output = Output::file(Some(&path)).map_err(raise_for_file)?;
            let mut written = Ok(());
            let called = tilefall_calls::call("write", &arguments, resources, |line| {
                written = output.line(line);
                written.is_ok()
            });
            written.map_err(raise_for_file)?;
            called.map_err(raise)?;
            let is_blank = output.is_blank();
            let finished =
                if is_blank { Err(Error::invalid("the set is empty")) } else { output.finish() };
            finished.map_err(raise_for_file)
        })
    }

    /// The `tilefall` command. Returns its exit code.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
        py.detach(|| contained(|| Ok(tilefall::cli::main(arguments))))
    }

    /// Panics among a pool's threads, so that a test can see the interpreter survive.
    #[pyfunction]
    fn panic() -> PyResult<Stream> {
        Stream::start(|resources, _| {
            let resources = resources.clone().with_threads(2);
            resources.pool().expect("two threads start").run(&|_| panic!("as asked"));
            Ok(())
        })
    }
}
