#!/usr/bin/env bash
# Usage: slurm_test.sh BUILD_FOLDER   Needs a Slurm; `make test-slurm` starts one.
set -euxo pipefail
sweep() { make --no-print-directory sim RUNNER=slurm BUILD="$1" OUT="$1/slurm-test" SHARDS=2 SEEDS=1-4 SCENARIOS=tests/slurm; }

output=$(sweep "$1")
grep -F '4 passed, 0 failed' <<<"$output"
[ -s "$1/slurm-test/index.html" ]

# Slurm cannot open the second shard's log, and so never starts it.
rm "$1/slurm-test/logs/2.log"
mkdir "$1/slurm-test/logs/2.log"
status=0
output=$(sweep "$1" 2>&1) || status=$?
rm -r "$1/slurm-test"
[ "$status" -ne 0 ]
grep -E '^2 passed, [1-9] failed' <<<"$output"

# Whether so short a scenario catches them does not matter here.
output=$(make --no-print-directory mutants RUNNER=slurm BUILD="$1" SHARDS=2 COUNT=4 SCENARIOS=tests/slurm || true)
grep -E '^4 mutants: .* 0 without a result' <<<"$output"
