"""The peers, each called in its fastest way: compiled beforehand, with no set-up in the timing.

The model classes of dynamax spend most of their time on emissions, so its algorithms are given
scores from a table or a matrix product instead.
"""

import copy
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from dynamax import hidden_markov_model as dynamax
from hmmlearn import hmm as hmmlearn
from workloads import SYMBOLS, Problem

jax.config.update("jax_enable_x64", True)

Calls = dict[str, Callable[[], Any]]
Function = Callable[[Any, Any], Any]


def hmmlearn_model(problem: Problem) -> Any:
    workload, arrays = problem.workload, problem.arrays
    common = {"n_components": workload.states, "implementation": "scaling", "init_params": ""}
    if workload.emission == "categorical":
        model = hmmlearn.CategoricalHMM(n_features=SYMBOLS, **common)
        model.emissionprob_ = arrays["emissions"]
    else:
        kind = "full" if workload.emission == "full" else "diag"
        if workload.emission == "mixture":
            model = hmmlearn.GMMHMM(n_mix=workload.components, covariance_type=kind, **common)
            model.weights_ = arrays["weights"]
        else:
            model = hmmlearn.GaussianHMM(covariance_type=kind, **common)
        model.n_features = workload.features
        model.means_, model.covars_ = arrays["means"], arrays["covariances"]
    model.startprob_, model.transmat_ = problem.start, problem.transitions
    model._check()
    return model


def hmmlearn_calls(problem: Problem) -> Calls:
    model = hmmlearn_model(problem)
    rows, lengths = problem.rows, np.full(len(problem.data), problem.data.shape[1])

    def iterate() -> None:  # The body of the loop in `fit`, which would also run k-means.
        trained = copy.copy(model)
        trained._do_mstep(trained._do_estep(rows, lengths)[0])

    return {
        "viterbi": lambda: model.decode(rows, lengths),
        "forward": lambda: model.score(rows, lengths),
        "posteriors": lambda: model.predict_proba(rows, lengths),
        "baum-welch": iterate,
    }


def symbol_scores(emissions: Any, batch: Any) -> Any:
    return jnp.log(emissions).T[batch[..., 0]]


def symbol_update(_: Any, batch: Any, shares: Any) -> Any:
    return normalised(jax.ops.segment_sum(shares, batch.ravel(), SYMBOLS).T)


def component_scores(gaussians: Any, rows: Any) -> Any:
    """Steps x states x components."""
    weights, means, covariances = gaussians
    if covariances.ndim > means.ndim:
        whiteners = jnp.linalg.inv(jnp.linalg.cholesky(covariances))
        centres = jnp.einsum("skij,skj->ski", whiteners, means)
        whitened = rows @ whiteners.reshape(-1, rows.shape[-1]).T - centres.ravel()
        sums = jnp.repeat(jnp.eye(weights.size), rows.shape[-1], axis=0)
        distances = (whitened**2 @ sums).reshape(-1, *weights.shape)
        log_sizes = jnp.linalg.slogdet(2 * jnp.pi * covariances)[1]
    else:
        distances = jnp.einsum("tj,skj->tsk", rows**2, 1 / covariances)
        distances -= jnp.einsum("tj,skj->tsk", rows, 2 * means / covariances)
        log_sizes = (jnp.log(2 * jnp.pi * covariances) + means**2 / covariances).sum(-1)
    return jnp.log(weights) - (distances + log_sizes) / 2


def gaussian_scores(gaussians: Any, batch: Any) -> Any:
    scores = component_scores(gaussians, batch.reshape(-1, batch.shape[-1]))
    mixed = jax.nn.logsumexp(scores, -1) if scores.shape[-1] > 1 else scores
    return mixed.reshape(*batch.shape[:2], -1)


def gaussian_update(gaussians: Any, batch: Any, shares: Any) -> Any:
    rows, shares = batch.reshape(-1, batch.shape[-1]), shares[..., None]
    if gaussians[0].shape[-1] > 1:
        shares *= jax.nn.softmax(component_scores(gaussians, rows))
    totals = shares.sum(0)
    shares /= totals
    means = jnp.einsum("tsk,tj->skj", shares, rows)
    if gaussians[2].ndim > means.ndim:
        squares = jnp.einsum("tsk,ti,tj->skij", shares, rows, rows)
        return normalised(totals), means, squares - means[..., None] * means[..., None, :]
    return normalised(totals), means, jnp.einsum("tsk,tj->skj", shares, rows**2) - means**2


def normalised(counts: Any) -> Any:
    return counts / counts.sum(-1, keepdims=True)


def emission_of(problem: Problem) -> tuple[Any, Function, Callable[..., Any]]:
    arrays = {name: jnp.asarray(values) for name, values in problem.arrays.items()}
    if "emissions" in arrays:
        return arrays["emissions"], symbol_scores, symbol_update
    if "weights" in arrays:
        gaussians = (arrays["weights"], arrays["means"], arrays["covariances"])
    else:
        weights = jnp.ones((problem.workload.states, 1))
        gaussians = (weights, arrays["means"][:, None], arrays["covariances"][:, None])
    return gaussians, gaussian_scores, gaussian_update


def dynamax_calls(problem: Problem) -> Calls:
    emission, score, update = emission_of(problem)
    parameters = (jnp.asarray(problem.start), jnp.asarray(problem.transitions), emission)
    data = jnp.asarray(problem.data)

    def run(algorithm: Callable[..., Any], *fields: str) -> Function:
        def on_batch(given: Any, batch: Any) -> Any:
            def on_sequence(rows: Any) -> Any:
                result = algorithm(given[0], given[1], rows)
                return attrgetter(*fields)(result) if fields else result

            scores = score(given[2], batch)
            if len(batch) > 1:
                return jax.vmap(on_sequence)(scores)
            return jax.tree.map(lambda result: result[None], on_sequence(scores[0]))

        return on_batch

    def iterate(given: Any, batch: Any) -> Any:
        smooth = run(dynamax.hmm_two_filter_smoother, "smoothed_probs", "trans_probs")
        shares, pairs = smooth(given, batch)
        emitted = update(given[2], batch, shares.reshape(-1, shares.shape[-1]))
        return normalised(shares[:, 0].sum(0)), normalised(pairs.sum(0)), emitted

    def call(function: Function) -> Callable[[], Any]:
        compiled = jax.jit(function).lower(parameters, data).compile()
        return lambda: jax.block_until_ready(compiled(parameters, data))

    return {
        "viterbi": call(run(dynamax.hmm_posterior_mode)),
        "forward": call(run(dynamax.hmm_filter, "marginal_loglik")),
        "posteriors": call(run(dynamax.hmm_smoother, "smoothed_probs")),
        "baum-welch": call(iterate),
    }


PEERS = {"hmmlearn": hmmlearn_calls, "dynamax": dynamax_calls}
