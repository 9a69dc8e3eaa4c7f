//! The classes that are written in Python, and what pickles need.

use omok::{Point, Size};
use pyo3::{
    PyTypeInfo,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyTuple},
};

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// A class or a function of `_results.py`.
pub fn class<'py>(py: Python<'py>, name: &str) -> Object<'py> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module =
        MODULE.get_or_try_init(py, || py.import("omok_referee._results").map(Bound::unbind));
    module?.bind(py).getattr(name)
}

/// The `Point` named tuple, which knows its board's size. All are made once, since making one costs more
/// than a move does.
pub fn point_object(py: Python<'_>, point: Point, size: Size) -> PyResult<Bound<'_, PyAny>> {
    const SIDE: usize = Size::MAX.get() as usize;
    static POINTS: [PyOnceLock<Vec<Py<PyAny>>>; SIDE + 1] = [const { PyOnceLock::new() }; SIDE + 1];
    let points = POINTS[usize::from(size.get())].get_or_try_init(py, || {
        let class = class(py, "point_class")?.call1((size.get(),))?;
        Size::MAX.points().map(|at| class.call1((at.row, at.col)).map(Bound::unbind)).collect()
    })?;
    Ok(points[usize::from(point.row) * SIDE + usize::from(point.col)].bind(py).clone())
}

pub fn point_objects(
    py: Python<'_>,
    points: impl IntoIterator<Item = Point>,
    size: Size,
) -> PyResult<Bound<'_, PyTuple>> {
    let points = points.into_iter().map(|point| point_object(py, point, size));
    PyTuple::new(py, points.collect::<PyResult<Vec<_>>>()?)
}

/// The value of a `__reduce__` that calls the class, so that a pickle needs only public names.
pub fn reduce<'py, T: PyTypeInfo>(
    py: Python<'py>,
    arguments: impl IntoPyObject<'py, Target = PyTuple>,
    keywords: Option<Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyTuple>> {
    let call = (py.get_type::<T>(), arguments, keywords.unwrap_or_else(|| PyDict::new(py)));
    (py.import("copyreg")?.getattr("__newobj_ex__")?, call).into_pyobject(py)
}
