//! Reads the command's JSON straight into the package's records.
//!
//! A graph has millions of small objects. `json.loads` would make each of them twice, once as a
//! `dict` and once as a record, and a new string each time that a hole is named.

use std::fmt;

use foldhash::HashMap;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyType};
use pyo3::{IntoPyObjectExt, intern};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

type Object<'py> = Bound<'py, PyAny>;

/// The `_classes` of a record give the class of each field that JSON has no type for.
#[pyfunction]
pub(crate) fn read<'py>(record: &Bound<'py, PyType>, json: &str) -> PyResult<Object<'py>> {
    let mut reader = Reader { py: record.py(), strings: HashMap::default(), raised: None };
    let value = Value { reader: &mut reader, class: Some(record) };
    let read = value.deserialize(&mut serde_json::Deserializer::from_str(json));
    read.map_err(|error| reader.raised.unwrap_or_else(|| PyValueError::new_err(error.to_string())))
}

struct Reader<'json, 'py> {
    py: Python<'py>,
    strings: HashMap<&'json str, Object<'py>>,
    /// Serde cannot carry Python's exception, so it waits here.
    raised: Option<PyErr>,
}

impl Reader<'_, '_> {
    fn check<T, E: Error>(&mut self, result: PyResult<T>) -> Result<T, E> {
        result.map_err(|error| E::custom(self.raised.insert(error)))
    }
}

/// The value that comes next. The class of a list is that of its items.
struct Value<'a, 'json, 'py> {
    reader: &'a mut Reader<'json, 'py>,
    class: Option<&'a Object<'py>>,
}

impl<'py> Value<'_, '_, 'py> {
    fn plain<E: Error>(self, value: impl IntoPyObject<'py>) -> Result<Object<'py>, E> {
        self.reader.check(value.into_bound_py_any(self.reader.py))
    }
}

impl<'json, 'py> DeserializeSeed<'json> for Value<'_, 'json, 'py> {
    type Value = Object<'py>;

    fn deserialize<D: Deserializer<'json>>(self, json: D) -> Result<Object<'py>, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'json, 'py> Visitor<'json> for Value<'_, 'json, 'py> {
    type Value = Object<'py>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<Object<'py>, E> {
        self.plain(None::<bool>)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Object<'py>, E> {
        self.plain(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Object<'py>, E> {
        self.plain(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Object<'py>, E> {
        self.plain(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Object<'py>, E> {
        self.plain(value)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Object<'py>, E> {
        match self.class {
            Some(class) => self.reader.check(class.call1((text,))),
            None => self.plain(text),
        }
    }

    fn visit_borrowed_str<E: Error>(self, text: &'json str) -> Result<Object<'py>, E> {
        if self.class.is_some() {
            return self.visit_str(text);
        }
        let Reader { py, strings, .. } = self.reader;
        Ok(strings.entry(text).or_insert_with(|| PyString::new(*py, text).into_any()).clone())
    }

    fn visit_seq<A: SeqAccess<'json>>(self, mut items: A) -> Result<Object<'py>, A::Error> {
        let Self { reader, class } = self;
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(Value { reader, class })? {
            // Ctrl-C is heard while a long list is read.
            if list.len() % 1024 == 1023 {
                reader.check(reader.py.check_signals())?;
            }
            list.push(item);
        }
        reader.check(PyList::new(reader.py, list)).map(Bound::into_any)
    }

    fn visit_map<A: MapAccess<'json>>(self, mut fields: A) -> Result<Object<'py>, A::Error> {
        let Self { reader, class } = self;
        let (record, classes) = reader.check(blank(reader.py, class))?;
        while let Some(key) = fields.next_key_seed(Value { reader, class: None })? {
            let class = reader.check(classes.get_item(&key))?;
            let value = fields.next_value_seed(Value { reader, class: class.as_ref() })?;
            reader.check(record.set_item(key, value))?;
        }
        Ok(record.into_any())
    }
}

/// An empty record, and the classes of its fields.
fn blank<'py>(
    py: Python<'py>,
    class: Option<&Object<'py>>,
) -> PyResult<(Bound<'py, PyDict>, Bound<'py, PyDict>)> {
    let Some(class) = class else { return Ok((PyDict::new(py), PyDict::new(py))) };
    Ok((class.call0()?.cast_into()?, class.getattr(intern!(py, "_classes"))?.cast_into()?))
}
