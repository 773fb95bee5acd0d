"""The peers, each called in its fastest way: compiled beforehand, and with no set-up in the timing."""

import copy
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from dynamax import hidden_markov_model as dynamax
from hmmlearn import hmm as hmmlearn
from workloads import OPERATIONS, SYMBOLS, Problem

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


def dynamax_model(problem: Problem) -> tuple[Any, Any, Any]:
    workload, arrays = problem.workload, problem.arrays
    given = {"initial_probs": problem.start, "transition_matrix": problem.transitions}
    given["emission_means"] = arrays["means"]
    if workload.emission == "full":
        model = dynamax.GaussianHMM(workload.states, workload.features)
        given["emission_covariances"] = arrays["covariances"]
    else:
        given["emission_scale_diags"] = np.sqrt(arrays["covariances"])
        if workload.emission == "mixture":
            sizes = (workload.states, workload.components, workload.features)
            model = dynamax.DiagonalGaussianMixtureHMM(*sizes)
            given["emission_weights"] = arrays["weights"]
        else:
            model = dynamax.DiagonalGaussianHMM(workload.states, workload.features)
    return model, *model.initialize(**{name: jnp.asarray(value) for name, value in given.items()})


def each(function: Function) -> Function:
    """Maps function(parameters, sequence) over a batch."""

    def mapped(given: Any, batch: Any) -> Any:
        if len(batch) > 1:
            return jax.vmap(function, in_axes=(None, 0))(given, batch)
        return jax.tree.map(lambda result: result[None], function(given, batch[0]))

    return mapped


def dynamax_gaussian(problem: Problem) -> tuple[Any, list[Function]]:
    model, parameters, properties = dynamax_model(problem)
    state = model.initialize_m_step_state(parameters, properties)

    def iterate(given: Any, batch: Any) -> Any:
        return model.m_step(given, properties, each(model.e_step)(given, batch)[0], state)

    smooth = each(lambda given, sequence: model.smoother(given, sequence).smoothed_probs)
    return parameters, [each(model.most_likely_states), each(model.marginal_log_prob), smooth, iterate]


def dynamax_categorical(problem: Problem) -> tuple[Any, list[Function]]:
    """Its CategoricalHMM visits every symbol at every step, so this calls the functions under it."""

    def run(algorithm: Callable[..., Any], pick: Callable[[Any], Any]) -> Function:
        def on_batch(given: Any, batch: Any) -> Any:
            start, transitions, emissions = given
            scores = jnp.log(emissions).T[batch[..., 0]]
            return each(lambda _, rows: pick(algorithm(start, transitions, rows)))(None, scores)

        return on_batch

    def iterate(given: Any, batch: Any) -> Any:
        smooth = run(dynamax.hmm_two_filter_smoother, attrgetter("smoothed_probs", "trans_probs"))
        shares, pairs = smooth(given, batch)
        rows = shares.reshape(-1, shares.shape[-1])
        counts = (shares[:, 0].sum(0), pairs.sum(0), jax.ops.segment_sum(rows, batch.ravel(), SYMBOLS).T)
        return [count / count.sum(-1, keepdims=True) for count in counts]

    arrays = (problem.start, problem.transitions, problem.arrays["emissions"])
    return tuple(map(jnp.asarray, arrays)), [
        run(dynamax.hmm_posterior_mode, lambda path: path),
        run(dynamax.hmm_filter, attrgetter("marginal_loglik")),
        run(dynamax.hmm_smoother, attrgetter("smoothed_probs")),
        iterate,
    ]


def dynamax_calls(problem: Problem) -> Calls:
    make = dynamax_categorical if problem.workload.emission == "categorical" else dynamax_gaussian
    parameters, functions = make(problem)
    data = jnp.asarray(problem.data)

    def call(function: Function) -> Callable[[], Any]:
        compiled = jax.jit(function).lower(parameters, data).compile()
        return lambda: jax.block_until_ready(compiled(parameters, data))

    return dict(zip(OPERATIONS, map(call, functions), strict=True))


PEERS = {"hmmlearn": hmmlearn_calls, "dynamax": dynamax_calls}
