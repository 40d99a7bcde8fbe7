# The Python peers: micromamba create -p peers -f benchmarks/environment.yml
channels:
  - conda-forge
dependencies:
  - python=3.12
  - filterpy=1.4.5
  - hmmlearn=0.3.3
  - jax=0.10.2
  - numpy=2.5.4
  - scipy=1.18.1
  - pandas
  - hyperfine
