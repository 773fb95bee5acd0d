"""libhmm against hmmlearn: likelihoods, posteriors and one step of EM, for each family."""

import sys
from typing import Any

import libhmm as h
import numpy as np
from peer import ATTRIBUTES, peer_for

from models import Arrays, describe, random_arrays

TOLERANCE = 1e-8
LENGTHS = [2000, 300, 17, 1]
SHAPES = [
    h.Shape(family=h.CATEGORICAL, states=7, symbols=20),
    h.Shape(family=h.POISSON, states=5, features=3),
    *(
        h.Shape(family=family, covariance=kind, states=5, features=6, components=components)
        for family, components in ((h.GAUSSIAN, 1), (h.MIXTURE, 3))
        for kind in (h.DIAGONAL, h.SPHERICAL, h.FULL, h.TIED)
    ),
]


def peer_with(shape: h.Shape, arrays: Arrays, **options: Any) -> Any:
    if shape.family == h.GAUSSIAN:
        options["covars_prior"] = 0  # Its default adds 0.01 to each sum of squares.
    if shape.family == h.MIXTURE and shape.covariance == h.SPHERICAL:
        # No prior. Its default has the number of components in place of that of the features.
        options["covars_prior"] = -(shape.features + 2) / 2
    peer = peer_for(shape, n_iter=1, init_params="", **options)
    for parameter, values in arrays.items():
        setattr(peer, ATTRIBUTES[parameter], values.copy())
    return peer


def peer_array(peer: Any, shape: h.Shape, parameter: int) -> h.Array:
    if parameter != h.COVARIANCES or shape.family == h.MIXTURE:
        return getattr(peer, ATTRIBUTES[parameter])
    matrices = peer.covars_  # Always full matrices; a spherical one is repeated for each feature.
    if shape.covariance == h.SPHERICAL:
        return matrices[:: len(matrices) // shape.states, 0, 0]
    if shape.covariance == h.DIAGONAL:
        return np.diagonal(matrices, axis1=1, axis2=2)
    return matrices[0] if shape.covariance == h.TIED else matrices


def step_difference(shape: h.Shape, arrays: Arrays, model: h.Model, batch: h.Batch) -> float:
    peer = peer_with(shape, arrays).fit(batch.values, batch.lengths)
    ours = {parameter: model.iterate(batch).get(parameter) for parameter in arrays}
    if shape.family == h.MIXTURE:
        # GMMHMM takes covariances about the old means, as libhmm does when the means are frozen.
        ours[h.COVARIANCES] = model.iterate(batch, frozen=1 << h.MEANS).get(h.COVARIANCES)
    return max(
        float(np.abs(values - peer_array(peer, shape, parameter).ravel()).max())
        for parameter, values in ours.items()
    )


def differences(shape: h.Shape) -> list[float]:
    arrays = random_arrays(shape, seed=1)
    model = h.Builder(shape, arrays).finish()
    batch = h.Batch(model.sample(sum(LENGTHS), seed=2), LENGTHS)
    likelihood, posteriors = peer_with(shape, arrays).score_samples(batch.values, LENGTHS)
    return [
        abs(model.forward(batch).sum() - likelihood),
        np.abs(model.posteriors(batch) - posteriors).max(),
        step_difference(shape, arrays, model, batch),
    ]


def main() -> None:
    print("| Largest difference from hmmlearn | Log-likelihood | Posteriors | One EM step |")
    print("|---|---|---|---|")
    agrees = True
    for shape in SHAPES:
        found = differences(shape)
        agrees &= all(difference <= TOLERANCE for difference in found)
        print(f"| {describe(shape)} | " + " | ".join(f"{x:.0e}" for x in found) + " |")
    if not agrees:
        sys.exit(f"a difference is above {TOLERANCE}")


if __name__ == "__main__":
    main()
