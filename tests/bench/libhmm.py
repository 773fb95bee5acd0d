"""libhmm's general models through ctypes, for the benchmarks.

The environment variable HMM_LIBRARY gives the path of the shared library.
"""

import ctypes as c
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Array = Any  # numpy.ndarray

CATEGORICAL, POISSON, GAUSSIAN, MIXTURE = range(4)
DIAGONAL, FULL, SPHERICAL, TIED = range(4)
START, TRANSITIONS, END, EMISSIONS, RATES, MEANS, COVARIANCES, WEIGHTS = range(8)
ALLOWED_START, ALLOWED_TRANSITIONS, ALLOWED_END = range(8, 11)

_DATA_TYPES = {"int32": 0, "float32": 1, "float64": 2}
_library = c.CDLL(os.environ["HMM_LIBRARY"])


def _fields(kind: Any, names: str) -> list[Any]:
    return [(name, kind) for name in names.split()]


class _Error(c.Structure):
    _fields_ = [("status", c.c_int32), ("message", c.c_char * 508)]


class _Sized(c.Structure):
    _fields_ = [("size", c.c_size_t)]

    def __init__(self, **fields: float) -> None:
        unknown = [name for name in fields if not hasattr(self, name)]
        if unknown:
            raise TypeError(f"no such fields: {unknown}")
        super().__init__(size=c.sizeof(self), **fields)


class Shape(_Sized):
    _fields_ = _fields(c.c_uint32, "family covariance states symbols features components")


class _FitOptions(_Sized):
    _fields_ = [
        *_fields(c.c_void_p, "progress progress_context"),
        ("seed", c.c_uint64),
        *_fields(c.c_double, "tolerance variance_floor"),
        *_fields(c.c_double, "start_prior transition_prior emission_prior"),
        *_fields(c.c_uint32, "method max_iterations starts threads frozen reserved"),
    ]


class _Summary(_Sized):
    _fields_ = [
        ("history", c.POINTER(c.c_double)),
        ("history_length", c.c_size_t),
        ("starved_states", c.c_void_p),
        ("starved_count", c.c_size_t),
        ("stop_reason", c.c_int32),
        *_fields(c.c_double, "log_likelihood aic bic"),
        ("free_parameters", c.c_uint64),
    ]


def _argument(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return c.c_void_p(value.ctypes.data)
    return c.c_size_t(value) if isinstance(value, int) else value


def call(name: str, *arguments: Any) -> None:
    """Calls a function of the C API, adding its last argument. Arrays go by address."""
    error = _Error()
    if getattr(_library, name)(*map(_argument, arguments), c.byref(error)) != 0:
        raise RuntimeError(error.message.decode())


def simd_target() -> str:
    _library.hmm_simd_target.restype = c.c_char_p
    return str(_library.hmm_simd_target().decode())


class _Handle(c.c_void_p):
    def __init__(self, kind: str) -> None:
        super().__init__()
        self._free = getattr(_library, f"hmm_{kind}_free")

    def __del__(self) -> None:
        self._free(self)


class Batch:
    """Sequences end to end: int32, float32 or float64 values with a row for each step."""

    def __init__(self, values: Array, lengths: Sequence[int] | None = None) -> None:
        self.values = np.ascontiguousarray(values)
        self.lengths = [len(values)] if lengths is None else list(lengths)
        self.offsets = np.cumsum([0, *self.lengths], dtype=np.uint64)
        self.steps = len(values)
        self.count = len(self.lengths)
        self.arguments = (
            _DATA_TYPES[self.values.dtype.name],
            self.values,
            self.offsets,
            self.count,
        )


class Model:
    def __init__(self, shape: Shape, handle: _Handle) -> None:
        self.shape = shape
        self.handle = handle
        self.workspace = _Handle("workspace")
        call("hmm_workspace_create", c.byref(self.workspace))

    def get(self, parameter: int) -> Array:
        count = c.c_size_t()
        _library.hmm_model_get(self.handle, parameter, None, c.c_size_t(0), c.byref(count), None)
        values = np.empty(count.value)
        call("hmm_model_get", self.handle, parameter, values, values.size, c.byref(count))
        return values

    def forward(self, batch: Batch) -> Array:
        """The log-likelihood of each sequence."""
        results = np.empty(batch.count)
        call("hmm_forward_batch", self.handle, *batch.arguments, results, self.workspace)
        return results

    def viterbi(self, batch: Batch) -> tuple[Array, Array]:
        """The paths, and the log-probability of each."""
        paths, results = np.empty(batch.steps, np.int32), np.empty(batch.count)
        call("hmm_viterbi_batch", self.handle, *batch.arguments, paths, results, self.workspace)
        return paths, results

    def posteriors(self, batch: Batch) -> Array:
        rows = np.empty((batch.steps, self.shape.states))
        call("hmm_posteriors_batch", self.handle, *batch.arguments, rows, None, self.workspace)
        return rows

    def sample(self, steps: int, seed: int) -> Array:
        discrete = self.shape.family in (CATEGORICAL, POISSON)
        values = np.empty((steps, max(self.shape.features, 1)), np.int32 if discrete else float)
        kind, drawn = _DATA_TYPES[values.dtype.name], c.c_size_t()
        call("hmm_sample", self.handle, seed, steps, None, kind, values, c.byref(drawn))
        return values[: drawn.value]

    def iterate(self, batch: Batch, **options: float) -> "Model":
        """The model after one iteration of Baum-Welch."""
        statistics, model = _Handle("statistics"), _Handle("model")
        chosen = c.byref(_FitOptions(**options))
        call("hmm_statistics_create", self.handle, c.byref(statistics))
        call("hmm_statistics_add", statistics, *batch.arguments, None, chosen)
        call("hmm_statistics_update", statistics, chosen, c.byref(model))
        return Model(self.shape, model)


@dataclass
class Fit:
    model: Model
    log_likelihood: float
    history: list[float]
    converged: bool


class Builder:
    def __init__(self, shape: Shape, arrays: Mapping[int, Array] | None = None) -> None:
        self.shape = shape
        self.handle = _Handle("builder")
        call("hmm_builder_create", c.byref(shape), c.byref(self.handle))
        for parameter, given in (arrays or {}).items():
            values = np.ascontiguousarray(given, float)
            call("hmm_builder_set", self.handle, parameter, values, values.size)

    def finish(self) -> Model:
        model = _Handle("model")
        call("hmm_builder_finish", self.handle, c.byref(model))
        return Model(self.shape, model)

    def fit(self, batch: Batch, **options: float) -> Fit:
        """The options are the fields of hmm_fit_options."""
        model, report, summary = _Handle("model"), _Handle("report"), _Summary()
        chosen = c.byref(_FitOptions(**options))
        call("hmm_fit", self.handle, *batch.arguments, None, chosen, *map(c.byref, (model, report)))
        call("hmm_report_get", report, c.byref(summary))
        history = summary.history[: summary.history_length]
        converged = summary.stop_reason == 0
        return Fit(Model(self.shape, model), summary.log_likelihood, history, converged)
