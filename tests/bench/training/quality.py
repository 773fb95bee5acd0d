"""quality.py DATA_DIR: how good the fits are with default settings."""

import sys
from pathlib import Path

import libhmm as h
import numpy as np
from peer import peer_for

from models import Arrays, describe, random_arrays

SEEDS = range(20)
STEPS = 3000
PEER_ITERATIONS = 100


def earthquakes(series: Path) -> None:
    counts = np.loadtxt(series / "earthquakes.tsv", np.int32, skiprows=1)[:, 1]
    builder = h.Builder(h.Shape(family=h.POISSON, states=3))
    losses = [-builder.fit(h.Batch(counts), seed=seed).log_likelihood for seed in range(200)]
    print(f"| Earthquakes, 3 states: -log L | {losses[0]:.3f} | {max(losses):.3f} of 200 |")


def utterances(rows: h.Array) -> tuple[h.Batch, h.Array]:
    _, firsts, lengths = np.unique(rows[:, 0], return_index=True, return_counts=True)
    return h.Batch(rows[:, 2:], lengths[np.argsort(firsts)].tolist()), rows[np.sort(firsts), 1]


def vowels(series: Path) -> None:
    """One model of 5 diagonal Gaussians for each speaker; the likeliest names the speaker."""
    train = np.loadtxt(series / "japanese_vowels_train.tsv", skiprows=1)
    test, truth = utterances(np.loadtxt(series / "japanese_vowels_test.tsv", skiprows=1))
    speakers = np.unique(train[:, 1])
    batches = [utterances(train[train[:, 1] == speaker])[0] for speaker in speakers]
    builder = h.Builder(h.Shape(family=h.GAUSSIAN, states=5, features=12))
    shares = []
    for seed in SEEDS:
        scores = [builder.fit(batch, seed=seed).model.forward(test) for batch in batches]
        shares.append(np.mean(speakers[np.argmax(scores, axis=0)] == truth))
    print(f"| Japanese Vowels: accuracy | {shares[0]:.1%} | {min(shares):.1%} of {len(SEEDS)} |")


def peer_likelihood(shape: h.Shape, batch: h.Batch, seed: int) -> float:
    try:
        peer = peer_for(shape, random_state=seed, n_iter=PEER_ITERATIONS)
        return float(peer.fit(batch.values).score(batch.values))
    except ValueError:
        return float("nan")


def recovery(name: str, shape: h.Shape, truths: list[Arrays]) -> None:
    """A fit has found the model if it is at least as likely as the one that made the data."""
    found = np.zeros(2, int)
    for seed, arrays in enumerate(truths):
        truth = h.Builder(shape, arrays).finish()
        batch = h.Batch(truth.sample(STEPS, seed))
        ours = h.Builder(shape).fit(batch, seed=seed).log_likelihood
        found += np.array([ours, peer_likelihood(shape, batch, seed)]) >= truth.forward(batch)[0]
    print(f"| {name} | {found[0]} | {found[1]} |", flush=True)


def recoveries() -> None:
    print(f"| Models found, of {len(SEEDS)} | libhmm | hmmlearn |")
    print("|---|---|---|")
    separated = {
        h.TRANSITIONS: 0.025 + 0.9 * np.eye(4),
        h.MEANS: 5 * np.arange(4),
        h.COVARIANCES: np.ones(4),
    }
    shape = h.Shape(family=h.GAUSSIAN, states=4)
    recovery("4 Gaussians 5 deviations apart", shape, [separated] * len(SEEDS))
    for shape in (
        h.Shape(family=h.CATEGORICAL, states=4, symbols=12),
        h.Shape(family=h.POISSON, states=5, features=2),
        h.Shape(family=h.GAUSSIAN, states=10, features=4),
        h.Shape(family=h.GAUSSIAN, covariance=h.FULL, states=6, features=3),
        h.Shape(family=h.MIXTURE, states=3, features=3, components=3),
    ):
        truths = [random_arrays(shape, seed, spread=3) for seed in SEEDS]
        recovery(f"{describe(shape)}, {shape.states} states", shape, truths)


def main() -> None:
    series = Path(sys.argv[1]) / "series"
    print("| Published data | Seed 0 | Worst seed |\n|---|---|---|")
    earthquakes(series)
    vowels(series)
    print()
    recoveries()


if __name__ == "__main__":
    main()
