"""Times the Python peers of one kind of work, on one core.

The input arrays lie beside this file. Prints a line of name, nanoseconds and answer for each peer.
"""

import logging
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
from filterpy import discrete_bayes
from filterpy.monte_carlo import systematic_resample
from hmmlearn.hmm import CategoricalHMM, GaussianHMM
from scipy import ndimage
from scipy.sparse import csr_matrix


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


def readings(*shape):
    return load("likelihoods", 2, *shape), load("symbols").astype(int)


def numpy_filter(predict, prior, likelihoods, symbols):
    def run():
        belief, log_likelihood = prior, 0.0
        for symbol in symbols:
            belief = predict(belief)
            belief *= likelihoods[symbol]
            total = belief.sum()
            belief *= 1 / total
            log_likelihood += np.log(total)
        return log_likelihood

    return run


def sparse():
    likelihoods, symbols = readings(-1)
    size, (share,) = likelihoods.shape[1], load("floor")
    entries = ((1 - share) * load("probabilities"), load("targets").astype(np.int32), np.arange(size + 1, dtype=np.int32) * 5)
    transposed = csr_matrix(entries, shape=(size, size)).T
    for name, matrix in ("SciPy CSC", transposed), ("SciPy CSR", transposed.tocsr()):
        predict = (lambda belief, m=matrix: m @ belief + share / size) if share else matrix.dot
        yield name, numpy_filter(predict, np.full(size, 1 / size), likelihoods, symbols)


def line():
    start, kernel, (likelihoods, symbols) = load("start"), load("kernel"), readings(-1)

    def convolve(belief):
        ring = jnp.concatenate([belief[-3:], belief, belief[:1]])
        return sum(kernel[k] * ring[4 - k : 4 - k + len(start)] for k in range(5))

    yield "JAX", jax_filter(convolve, start, likelihoods, symbols)
    yield "FilterPy", numpy_filter(lambda b: discrete_bayes.predict(b, 1, kernel), start, likelihoods, symbols)


def grid():
    shape, kernel = load("shape").astype(int), load("kernel")

    def convolve(belief):
        for axis in range(len(shape)):
            belief = ndimage.convolve1d(belief, kernel, axis, mode="wrap", origin=-1)
        return belief

    yield "SciPy", numpy_filter(convolve, load("start", *shape), *readings(*shape))


def bank():
    size, steps = load("shape").astype(int)
    model = load("transitions", -1, size, size), load("emissions", size, -1).T
    inputs = [load(name, steps, -1).astype(np.int32) for name in ("actions", "symbols")]
    filters = inputs[0].shape[1]

    @jax.jit
    def run(beliefs, transitions, likelihoods, actions, symbols):
        def step(carry, given):
            moved = carry[0] @ transitions[0]
            for action in range(1, len(transitions)):
                moved = jnp.where(given[0][:, None] == action, carry[0] @ transitions[action], moved)
            weighed = moved * likelihoods[given[1]]
            totals = weighed.sum(axis=1)
            return (weighed / totals[:, None], carry[1] + jnp.log(totals)), None

        return jax.lax.scan(step, (beliefs, jnp.zeros(filters)), (actions, symbols))[0]

    arguments = [jnp.asarray(a) for a in (np.full((filters, size), 1 / size), *model, *inputs)]
    yield "JAX", lambda: float(run(*arguments)[1][-1])


def particles():
    count, distance, turn, noise, range_error, bearing_error = load("settings")
    count, sightings = int(count), load("sightings", -1, 4)

    def run():
        random = np.random.default_rng(2)
        x, y, heading = np.zeros((3, count))
        weights, log_likelihood = np.full(count, 1 / count), 0.0
        for mark_x, mark_y, seen_range, seen_bearing in sightings:
            if 1 / weights.dot(weights) < count / 2:
                kept = systematic_resample(weights)
                x, y, heading, weights = x[kept], y[kept], heading[kept], np.full(count, 1 / count)
            driven = random.normal(distance, noise, count)
            x += driven * np.cos(heading)
            y += driven * np.sin(heading)
            heading += random.normal(turn, noise, count)
            dx, dy = mark_x - x, mark_y - y
            ranges = (np.sqrt(dx * dx + dy * dy) - seen_range) / range_error
            angles = np.arctan2(dy, dx) - heading - seen_bearing
            bearings = (angles - 2 * np.pi * np.rint(angles / (2 * np.pi))) / bearing_error
            weights *= np.exp(-0.5 * (ranges * ranges + bearings * bearings))
            total = weights.sum()
            weights /= total
            log_likelihood += np.log(total)
        return log_likelihood

    yield "NumPy", run


def sequence_model(**options):
    """Returns a function that makes the model, and the observations."""
    start, parameters, readings = load("start"), load("sensor"), load("readings")
    size, (dimensions,) = len(start), load("dimensions").astype(int)
    transitions = load("transitions", size, size)

    def make():
        kind = dict(covars_prior=0, covars_weight=0) if dimensions else {}
        model = (GaussianHMM if dimensions else CategoricalHMM)(size, implementation="scaling", init_params="", **kind, **options)
        model.startprob_, model.transmat_ = start, transitions
        if dimensions:
            model.means_, model.covars_ = parameters.reshape(size, -1), np.ones((size, dimensions))
        else:
            model.emissionprob_ = parameters.reshape(size, -1)
        return model

    return make, readings.reshape(-1, dimensions) if dimensions else readings.astype(int)[:, None]


def smooth():
    make, readings = sequence_model()
    yield "hmmlearn", lambda: make().predict_proba(readings)[len(readings) // 2, 0]


def viterbi():
    make, readings = sequence_model()
    yield "hmmlearn", lambda: make().decode(readings)[0]


def em():
    logging.disable()
    make, readings = sequence_model(n_iter=int(load("iterations")[0]), tol=-np.inf)
    yield "hmmlearn", lambda: make().fit(readings).monitor_.history[-1]


def build():
    rows = load("rows")
    rows = rows.reshape(int(len(rows) ** 0.5), -1)

    def run():
        sums = rows.sum(axis=1)
        assert rows.min() >= 0 and np.abs(sums - 1).max() <= 1e-5
        return (rows / sums[:, None])[0, 1]

    yield "NumPy", run


def query():
    weights = load("rows")
    values = np.arange(len(weights), dtype=float)

    def run():
        belief = weights / weights.sum()
        return -belief.dot(np.log(belief)) + belief.argmax() + np.argpartition(belief, -5)[-5] + belief.dot(values)

    yield "NumPy", run


ways, floor, tiny_grid, mixed_bank = dense, sparse, grid, bank
gaussian_smooth, gaussian_viterbi, gaussian_em = smooth, viterbi, em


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
