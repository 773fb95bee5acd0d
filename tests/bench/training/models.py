"""Random models of each family, as libhmm's arrays and as hmmlearn's objects."""

from typing import Any

import libhmm as h
import numpy as np

COVARIANCE_NAMES = ["diag", "full", "spherical", "tied"]
Arrays = dict[int, h.Array]


def describe(shape: h.Shape) -> str:
    family = ["Categorical", "Poisson", "Gaussian", "Mixture"][shape.family]
    real = shape.family in (h.GAUSSIAN, h.MIXTURE)
    return f"{family}, {COVARIANCE_NAMES[shape.covariance]}" if real else str(family)


def _covariances(shape: h.Shape, gaussians: tuple[int, ...], random: Any) -> h.Array:
    if shape.covariance == h.SPHERICAL:
        return random.uniform(0.5, 1.5, gaussians)
    if shape.covariance == h.DIAGONAL:
        return random.uniform(0.5, 1.5, (*gaussians, shape.features))
    count = gaussians[:-1] if shape.covariance == h.TIED else gaussians
    roots = random.normal(size=(*count, shape.features, shape.features))
    return (roots @ roots.swapaxes(-1, -2) / shape.features + np.eye(shape.features)) / 2


def random_arrays(shape: h.Shape, seed: int, spread: float = 1.0) -> Arrays:
    """A chain that stays with probability 0.7 or more; means have the deviation `spread`."""
    random = np.random.default_rng(seed)
    states = shape.states
    arrays = {
        h.START: random.dirichlet(np.full(states, 5)),
        h.TRANSITIONS: 0.3 * random.dirichlet(np.ones(states), states) + 0.7 * np.eye(states),
    }
    if shape.family == h.CATEGORICAL:
        arrays[h.EMISSIONS] = random.dirichlet(np.ones(shape.symbols), states)
    elif shape.family == h.POISSON:
        arrays[h.RATES] = random.uniform(1, 30, (states, shape.features))
    else:
        gaussians = (states, shape.components) if shape.family == h.MIXTURE else (states,)
        arrays[h.MEANS] = random.normal(0, spread, (*gaussians, shape.features))
        arrays[h.COVARIANCES] = _covariances(shape, gaussians, random)
        if shape.family == h.MIXTURE:
            arrays[h.WEIGHTS] = random.dirichlet(np.full(shape.components, 5), states)
    return arrays
