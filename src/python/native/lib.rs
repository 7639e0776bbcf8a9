//! `pegsol._native`: the library and the command, as the Python package calls them.
//!
//! A question arrives as a JSON request, and leaves as the command's JSON and text.
//! `pegsol/_native.pyi` declares all of this.

mod call;
mod game;
mod job;
mod plain;
mod records;
mod reply;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pegsol::cli::outputs;
    use pegsol::questions::{BoardsRequest, Job, Question};
    use pyo3::exceptions::PyOSError;
    use pyo3::prelude::*;

    use crate::reply::{bad_input, failed, json};
    #[pymodule_export]
    use crate::{
        call::{ask, listen},
        game::Game,
        job::Search,
        plain::PlainBoard,
        records::read,
        reply::{AmbiguousError, Reply, UndecidedError},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn boards() -> PyResult<String> {
        json(&BoardsRequest {}.answer(&Job::default()).map_err(failed)?)
    }

    #[pyfunction]
    fn check_output(path: PathBuf, inputs: Vec<PathBuf>) -> PyResult<()> {
        outputs::check(&inputs, [path]).map_err(bad_input)
    }

    #[pyfunction]
    fn check_pack(folder: PathBuf, inputs: Vec<PathBuf>, force: bool) -> PyResult<()> {
        outputs::check_pack(&inputs, &folder, force).map_err(bad_input)
    }

    #[pyfunction]
    fn save(py: Python<'_>, path: PathBuf, text: &str) -> PyResult<()> {
        let saved = py.detach(|| outputs::save(&path, text));
        saved.map_err(|error| PyOSError::new_err(format!("{error:#}")))
    }

    #[pyfunction]
    fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| pegsol::cli::run(words))
    }
}
