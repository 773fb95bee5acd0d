"""The peers, each called in its fastest way: compiled beforehand, and with no set-up in the timing."""

import copy
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from dynamax import hidden_markov_model as dynamax
from hmmlearn import hmm as hmmlearn
from workloads import SYMBOLS, Problem

jax.config.update("jax_enable_x64", True)

Calls = dict[str, Callable[[], Any]]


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
    if workload.emission == "categorical":
        model = dynamax.CategoricalHMM(workload.states, 1, SYMBOLS)
        given["emission_probs"] = arrays["emissions"][:, None]
    elif workload.emission == "full":
        model = dynamax.GaussianHMM(workload.states, workload.features)
        given |= {"emission_means": arrays["means"], "emission_covariances": arrays["covariances"]}
    else:
        given["emission_means"] = arrays["means"]
        given["emission_scale_diags"] = np.sqrt(arrays["covariances"])
        if workload.emission == "mixture":
            sizes = (workload.states, workload.components, workload.features)
            model = dynamax.DiagonalGaussianMixtureHMM(*sizes)
            given["emission_weights"] = arrays["weights"]
        else:
            model = dynamax.DiagonalGaussianHMM(workload.states, workload.features)
    return model, *model.initialize(**{name: jnp.asarray(value) for name, value in given.items()})


def dynamax_calls(problem: Problem) -> Calls:
    model, parameters, properties = dynamax_model(problem)
    data = jnp.asarray(problem.data)
    state = model.initialize_m_step_state(parameters, properties)

    def each(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
        if len(data) > 1:
            return jax.vmap(function, in_axes=(None, 0))
        return lambda given, batch: jax.tree.map(lambda x: x[None], function(given, batch[0]))

    def iterate(given: Any, batch: Any) -> Any:
        return model.m_step(given, properties, each(model.e_step)(given, batch)[0], state)

    def call(function: Callable[[Any, Any], Any]) -> Callable[[], Any]:
        compiled = jax.jit(function).lower(parameters, data).compile()
        return lambda: jax.block_until_ready(compiled(parameters, data))

    smooth = each(lambda given, sequence: model.smoother(given, sequence).smoothed_probs)
    return {
        "viterbi": call(each(model.most_likely_states)),
        "forward": call(each(model.marginal_log_prob)),
        "posteriors": call(smooth),
        "baum-welch": call(iterate),
    }


PEERS = {"hmmlearn": hmmlearn_calls, "dynamax": dynamax_calls}
