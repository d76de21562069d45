#!/bin/bash
# Usage: benches/all.sh [DATA]
# Prints every table of docs/performance.md, which also says what goes in the folder DATA.
set -euo pipefail
data=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."

bench() {
    cargo bench --quiet --bench "$1" -- "${@:2}"
}

bench queens billion
bench counting 16 shards
bench peer
bench typical
bench estimates
bench overheads
bench pieces
bench graphs
if [[ $data ]]; then
    bench graphs color "$data/color"
    bench graphs hamilton "$data/hamilton"
    bench cover "$data"/sudoku/{hardest11_1000,royle17_1000,top1465}.txt
    bench completion "$data/blocked-queens"
    bench subset "$data/subset"
    bench models "$data/minizinc-benchmarks"
else
    bench cover
    bench completion
    bench subset
fi
