"""Times the Python peers of one kind of work, on one core.

The input arrays lie beside this file. Prints a line of name, nanoseconds and answer for each peer.
"""

import os
import statistics
import sys
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["JAX_ENABLE_X64"] = "1"
os.environ["JAX_PLATFORMS"] = "cpu"
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

import jax
import jax.numpy as jnp
import numpy as np
from hmmlearn.hmm import CategoricalHMM


def load(name, *shape):
    values = np.fromfile(Path(__file__).with_name(name + ".f8"), ">f8").astype(float)
    return values.reshape(shape or -1)


def tables():
    start = load("start")
    size = len(start)
    return start, load("transitions", size, -1), load("emissions", size, -1), load("symbols").astype(int)


def hmmlearn_score(implementation):
    start, transitions, emissions, symbols = tables()
    model = CategoricalHMM(len(start), implementation=implementation)
    model.startprob_, model.transmat_, model.emissionprob_ = start, transitions, emissions
    return lambda: model.score(symbols[:, None])


def jax_filter(predict, prior, likelihoods, symbols, *model):
    """A jitted scan of predict(belief, *model), correct and normalise."""

    @jax.jit
    def run(prior, likelihoods, symbols, *model):
        def step(carry, symbol):
            belief = predict(carry[0], *model) * likelihoods[symbol]
            total = belief.sum()
            return (belief / total, carry[1] + jnp.log(total)), None

        return jax.lax.scan(step, (prior, 0.0), symbols)[0][1]

    arguments = [jnp.asarray(a) for a in (prior, likelihoods, symbols, *model)]
    return lambda: float(run(*arguments))


def dense():
    start, transitions, emissions, symbols = tables()
    prior = np.full(len(start), 1 / len(start))
    yield "JAX", jax_filter(jnp.dot, prior, emissions.T, symbols, transitions)
    if len(start) <= 128:
        yield "hmmlearn", hmmlearn_score("scaling")


def tiny():
    yield "hmmlearn log", hmmlearn_score("log")


def median_nanos(run):
    times = []
    while len(times) < 3 or sum(times) < 1e9:
        began = time.perf_counter_ns()
        run()
        times.append(time.perf_counter_ns() - began)
    return statistics.median(times)


if __name__ == "__main__":
    for name, solve in globals()[sys.argv[1].replace("-", "_")]():
        answer = solve()
        print(name, median_nanos(solve), answer, sep="\t")
