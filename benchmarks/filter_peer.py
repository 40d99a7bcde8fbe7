"""Writes the columns of `bayes-filter filter MODEL LOG` with pandas and hmmlearn's fast forward pass."""

import json
import sys

import numpy as np
import pandas as pd
from hmmlearn._hmmc import forward_scaling
from scipy.special import entr

with open(sys.argv[1]) as file:
    model = json.load(file)
(sensor,) = model["sensors"]
log = pd.read_csv(sys.argv[2], usecols=["observation"], dtype=pd.CategoricalDtype(sensor["symbols"]))
likelihoods = np.array(sensor["probabilities"]).T[log.observation.cat.codes]
_, beliefs, scales = forward_scaling(np.array(model["prior"]), np.array(model["transitions"]), likelihoods)
columns = {
    "step": np.arange(1, len(log) + 1),
    "most_likely": pd.Categorical.from_codes(beliefs.argmax(axis=1), model["states"]),
    "entropy": entr(beliefs).sum(axis=1),
    "log_likelihood": -np.log(scales).cumsum(),
}
columns.update(("p_" + name, column) for name, column in zip(model["states"], beliefs.T))
pd.DataFrame(columns).to_csv(sys.stdout, index=False)
