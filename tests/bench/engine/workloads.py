"""The models and data of the engine benchmark. Each sequence is drawn from its model."""

import zlib
from dataclasses import dataclass, field

import numpy as np

OPERATIONS = ("viterbi", "forward", "posteriors", "baum-welch")
SYMBOLS = 1000
SHORT = 30


@dataclass(frozen=True)
class Workload:
    group: str  # "main" counts toward the headline figure
    emission: str  # categorical, diagonal, full or mixture
    states: int
    steps: int
    length: int = 0  # of each sequence; 0 for one long one
    features: int = 1
    components: int = 1
    chain: str = "full"  # or banded, or left-to-right
    spread: float = 1.0  # of the means, in standard deviations

    @property
    def name(self) -> str:
        parts = [self.emission, str(self.states), "short" if self.length else "long"]
        parts += [self.chain] if self.chain != "full" else []
        return "-".join(parts + (["peaked"] if self.spread > 1 else []))


def categorical(group: str, sizes: dict[int, int]) -> list[Workload]:
    return [
        Workload(group, "categorical", states, steps, length)
        for states, steps in sizes.items()
        for length in (0, SHORT)
    ]


WORKLOADS = [
    *categorical("main", {4: 120_000, 16: 60_000, 64: 30_000, 256: 9_000}),
    Workload("main", "diagonal", 8, 60_000, features=13),
    Workload("main", "full", 8, 60_000, features=13),
    Workload("main", "mixture", 8, 30_000, features=39, components=4),
    *categorical("odd", {3: 120_000, 7: 60_000, 45: 30_000, 100: 12_000}),
    Workload("hard", "categorical", 128, 12_000, chain="banded"),
    Workload("hard", "diagonal", 5, 60_000, 100, features=13, chain="left-to-right"),
    Workload("hard", "diagonal", 8, 60_000, features=13, spread=10),
]


@dataclass
class Problem:
    workload: Workload
    start: np.ndarray
    transitions: np.ndarray
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    data: np.ndarray = field(default_factory=lambda: np.empty(0))  # sequences x steps x features

    @property
    def rows(self) -> np.ndarray:
        return self.data.reshape(-1, self.workload.features)


def make_chain(workload: Workload, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    n = workload.states
    start = random.dirichlet(np.ones(n))
    weights = random.dirichlet(np.ones(n), n)
    ahead = np.arange(n) - np.arange(n)[:, None]
    if workload.chain == "banded":
        weights *= abs(ahead) <= 1
    if workload.chain == "left-to-right":
        start, weights = np.eye(n)[0], 19.0 * (ahead == 0) + (ahead == 1)
    return start, weights / weights.sum(axis=1, keepdims=True)


def pick(rows: np.ndarray, which: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Draws a column from each of the rows that `which` names."""
    sums = (rows.cumsum(axis=1) + np.arange(len(rows))[:, None]).ravel()
    return np.searchsorted(sums, which + random.random(which.shape)) % rows.shape[1]


def draw_states(problem: Problem, random: np.random.Generator) -> np.ndarray:
    workload = problem.workload
    length = workload.length or workload.steps
    sums = problem.transitions.cumsum(axis=1)
    draws = random.random((workload.steps // length, length))
    states = np.empty(draws.shape, dtype=int)
    for path, uniforms in zip(states, draws, strict=True):
        row = problem.start.cumsum()
        for t, uniform in enumerate(uniforms):
            path[t] = row.searchsorted(uniform)
            row = sums[path[t]]
    return states


def add_gaussians(problem: Problem, states: np.ndarray, random: np.random.Generator) -> None:
    workload = problem.workload
    shape = (workload.states, workload.components, workload.features)
    weights = random.dirichlet(np.full(workload.components, 5.0), workload.states)
    means = random.normal(scale=workload.spread, size=shape)
    chosen = (states, pick(weights, states, random))
    noise = random.normal(size=(*states.shape, workload.features))
    if workload.emission == "full":
        roots = np.eye(workload.features) + random.normal(scale=0.1, size=(*shape, shape[-1]))
        covariances = roots @ roots.swapaxes(-1, -2)
        noise = np.einsum("...ij,...j->...i", roots[chosen], noise)
    else:
        covariances = random.uniform(0.5, 2, shape)
        noise *= np.sqrt(covariances[chosen])
    problem.data = means[chosen] + noise
    if workload.emission == "mixture":
        problem.arrays = {"weights": weights, "means": means, "covariances": covariances}
    else:
        problem.arrays = {"means": means[:, 0], "covariances": covariances[:, 0]}


def make_problem(workload: Workload) -> Problem:
    random = np.random.default_rng(zlib.crc32(workload.name.encode()))
    problem = Problem(workload, *make_chain(workload, random))
    states = draw_states(problem, random)
    if workload.emission == "categorical":
        emissions = random.dirichlet(np.ones(SYMBOLS), workload.states)
        problem.arrays = {"emissions": emissions}
        problem.data = pick(emissions, states, random).astype(np.int32)[..., None]
    else:
        add_gaussians(problem, states, random)
    return problem
