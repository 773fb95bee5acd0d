"""hmmlearn's counterparts of libhmm's shapes and arrays."""

import logging
from typing import Any

import libhmm as h
from hmmlearn import hmm

from models import COVARIANCE_NAMES

ATTRIBUTES = {
    h.START: "startprob_",
    h.TRANSITIONS: "transmat_",
    h.EMISSIONS: "emissionprob_",
    h.RATES: "lambdas_",
    h.MEANS: "means_",
    h.COVARIANCES: "covars_",
    h.WEIGHTS: "weights_",
}

logging.getLogger("hmmlearn").setLevel(logging.ERROR)


def peer_for(shape: h.Shape, **options: Any) -> Any:
    if shape.family == h.CATEGORICAL:
        return hmm.CategoricalHMM(shape.states, n_features=shape.symbols, **options)
    if shape.family == h.POISSON:
        return hmm.PoissonHMM(shape.states, **options)
    options["covariance_type"] = COVARIANCE_NAMES[shape.covariance]
    if shape.family == h.GAUSSIAN:
        return hmm.GaussianHMM(shape.states, **options)
    return hmm.GMMHMM(shape.states, n_mix=shape.components, **options)
