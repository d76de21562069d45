//! Solutions as Python sees them, and back.

use std::hash::Hash;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use queenside::queens::Board;
use queenside::{Grid, Piece, Placed};

use crate::errors::{OrRaise, refusal};

/// A vector that `numpy.asarray` takes over without a copy.
#[pyclass(frozen)]
pub(crate) struct Array {
    /// It owns the memory that `address` points into.
    _owner: Box<dyn Send + Sync>,
    address: usize,
    length: usize,
    kind: &'static str,
}

impl Array {
    pub(crate) fn new<T: Send + Sync + 'static>(mut values: Vec<T>, kind: &'static str) -> Self {
        Self {
            address: values.as_mut_ptr() as usize,
            length: values.len(),
            kind,
            _owner: Box::new(values),
        }
    }
}

#[pymethods]
impl Array {
    #[getter(__array_interface__)]
    fn interface<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", (self.length,))?;
        interface.set_item("typestr", self.kind)?;
        interface.set_item("data", (self.address, false))?;
        Ok(interface)
    }
}

#[derive(IntoPyObject)]
pub(crate) enum Raw {
    Array(Array),
    Numbers(Vec<u32>),
    Rows(Vec<Vec<u16>>),
    Text(String),
    Placed(Vec<(String, u32)>),
}

pub(crate) trait Solution: Hash + Clone + Sized + Sync {
    fn export(self) -> Raw;

    fn import(object: &Bound<'_, PyAny>) -> PyResult<Self>;
}

impl Solution for Board {
    fn export(self) -> Raw {
        Raw::Array(Array::new(self.into_vec(), "=u4"))
    }

    fn import(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(object.extract::<Vec<u32>>()?.into())
    }
}

impl Solution for Vec<u32> {
    fn export(self) -> Raw {
        Raw::Numbers(self)
    }

    fn import(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        object.extract()
    }
}

impl Solution for String {
    fn export(self) -> Raw {
        Raw::Text(self)
    }

    fn import(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        object.extract()
    }
}

impl Solution for Grid {
    fn export(self) -> Raw {
        Raw::Rows(self.rows().map(<[u16]>::to_vec).collect())
    }

    fn import(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(object.extract::<Vec<Vec<u16>>>()?).or_raise()
    }
}

impl Solution for Vec<Placed> {
    fn export(self) -> Raw {
        Raw::Placed(
            self.into_iter().map(|placed| (placed.piece.to_string(), placed.square)).collect(),
        )
    }

    fn import(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let placed: Vec<(String, u32)> = object.extract()?;
        placed
            .into_iter()
            .map(|(name, square)| Ok(Placed { piece: piece(&name)?, square }))
            .collect()
    }
}

pub(crate) fn piece(name: &str) -> PyResult<&'static Piece> {
    Piece::named(name).ok_or_else(|| refusal(format!("there is no piece called {name:?}")))
}
