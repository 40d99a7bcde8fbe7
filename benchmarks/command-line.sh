#!/usr/bin/env bash
# Times `filter` end to end beside pandas and hmmlearn, and checks that both write the same.
# Usage: command-line.sh ENVIRONMENT [ROWS], with the folder made from environment.yml.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
PATH=$1/bin:$PATH
ours="java -Xmx64m -jar $here/../src/cli/target/bayes-filter.jar"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

cat >model.json <<'JSON'
{"version": 1, "states": ["rain", "sun"], "prior": [0.6, 0.4], "transitions": [[0.7, 0.3], [0.4, 0.6]],
 "sensors": [{"type": "categorical", "columns": ["observation"], "symbols": ["wet", "dry"],
              "probabilities": [[0.9, 0.1], [0.2, 0.8]]}]}
JSON
$ours simulate model.json --steps "${2:-10000000}" | cut -d, -f1,2 >log.csv

hyperfine --warmup 2 "$ours filter $here/../samples/door.json $here/../samples/door.csv"
hyperfine --runs 2 "$ours filter model.json log.csv >ours.csv" \
  "python $here/filter_peer.py model.json log.csv >peer.csv"
python -c '
import pandas as pd
pd.testing.assert_frame_equal(pd.read_csv("ours.csv"), pd.read_csv("peer.csv"), rtol=1e-9)
print("The outputs agree.")'
