//! `PointSet`.

use numpy::PyArray2;
use omok::{Labels, Point, PointSet, Size};
use pyo3::{
    exceptions::{PyIndexError, PyValueError},
    prelude::*,
    types::{PyDict, PyFrozenSet, PyIterator, PySet, PySlice, PyTuple},
};

use crate::{
    arrays,
    errors::{self, OffBoardError},
    objects::{self, point_object, point_objects},
    points,
};

/// Points of one board: a sequence in reading order that equals a set of the same points.
#[pyclass(name = "PointSet", module = "omok_referee", frozen, sequence)]
pub struct PyPointSet {
    pub points: PointSet,
    pub size: Size,
    /// Those of the board, if it has its own.
    pub labels: Option<Labels>,
}

impl PyPointSet {
    /// `None` for a point that is off the board or not in the set.
    fn find(&self, point: &Bound<'_, PyAny>) -> PyResult<Option<Point>> {
        let played = match self.labels {
            Some(_) => points::labelled(point, self.size, self.labels).map(omok::Move::Place),
            None => points::played(point, self.size),
        };
        match played {
            Ok(played) => Ok(played.point().filter(|&point| self.points.contains(point))),
            Err(error) if error.is_instance_of::<OffBoardError>(point.py()) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn names(&self) -> Vec<String> {
        let labels = self.labels.unwrap_or_else(|| Labels::notation(self.size));
        self.points.iter().map(|point| labels.name(point)).collect()
    }
}

fn collect(points: &Bound<'_, PyAny>, size: Size, labels: Option<Labels>) -> PyResult<PointSet> {
    points.try_iter()?.map(|point| points::labelled(&point?, size, labels)).collect()
}

#[pymethods]
impl PyPointSet {
    #[new]
    #[pyo3(signature = (points, size=None, *, labels=None))]
    fn new(
        points: &Bound<'_, PyAny>,
        size: Option<&Bound<'_, PyAny>>,
        labels: Option<(Vec<String>, Vec<String>)>,
    ) -> PyResult<PyPointSet> {
        let points = &PyTuple::new(points.py(), points.try_iter()?.collect::<PyResult<Vec<_>>>()?)?;
        let size =
            points::size_for(&points.iter().next().unwrap_or(points.clone().into_any()), size)?;
        let labels = labels.map(|(rows, cols)| {
            let labels = Labels::notation(size).with_rows(rows).and_then(|one| one.with_cols(cols));
            labels.ok_or_else(|| {
                errors::option(format!("labels need {size} rows and {size} columns"))
            })
        });
        let labels = labels.transpose()?;
        Ok(PyPointSet { points: collect(points, size, labels)?, size, labels })
    }

    /// A new `(size, size)` array that is true at these points.
    fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<bool>> {
        let mut mask = vec![false; self.size.area()];
        self.points.write_mask(self.size, &mut mask);
        arrays::square(py, &mask, self.size)
    }

    /// Where a point comes in reading order.
    #[pyo3(signature = (point, /))]
    fn index(&self, point: &Bound<'_, PyAny>) -> PyResult<usize> {
        let missing = || PyValueError::new_err(format!("{point} is not in the set"));
        let found = self.find(point)?.ok_or_else(missing)?;
        Ok(self.points.iter().take_while(|&other| other != found).count())
    }

    /// 1 if the set holds the point, else 0.
    #[pyo3(signature = (point, /))]
    fn count(&self, point: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.__contains__(point).map(usize::from)
    }

    fn __contains__(&self, point: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.find(point)?.is_some())
    }

    fn __len__(&self) -> usize {
        self.points.len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        point_objects(py, self.points, self.size)?.try_iter()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        if index.is_instance_of::<PySlice>() {
            return point_objects(py, self.points, self.size)?.as_any().get_item(index);
        }
        let index: isize = index.extract()?;
        let from_start =
            usize::try_from(index).ok().or_else(|| self.points.len().checked_add_signed(index));
        match from_start.and_then(|index| self.points.iter().nth(index)) {
            Some(point) => point_object(py, point, self.size),
            None => Err(PyIndexError::new_err("PointSet index out of range")),
        }
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let py = other.py();
        let is_equal = if let Ok(other) = other.cast::<PyPointSet>() {
            (self.points, self.size) == (other.get().points, other.get().size)
        } else if other.is_instance_of::<PySet>() || other.is_instance_of::<PyFrozenSet>() {
            collect(other, self.size, self.labels).is_ok_and(|points| points == self.points)
        } else {
            return Ok(py.NotImplemented());
        };
        pyo3::IntoPyObjectExt::into_py_any(is_equal, py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (names, labels) =
            (self.names().into_pyobject(py)?.repr()?, self.labels.map(|_| ", labels=..."));
        Ok(format!("PointSet({names}, size={}{})", self.size, labels.unwrap_or_default()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (keywords, side) = (PyDict::new(py), self.size.get());
        if let Some(labels) = &self.labels {
            let all = |name: fn(&Labels, u8) -> &str| {
                Vec::from_iter((0..side).map(|at| name(labels, at)))
            };
            keywords.set_item("labels", (all(Labels::row), all(Labels::col)))?;
        }
        objects::reduce::<PyPointSet>(py, (self.names(), side), Some(keywords))
    }
}
