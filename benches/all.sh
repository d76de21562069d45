#!/bin/bash
# Usage: benches/all.sh [DATA]
# Prints every table of docs/performance.md, which also says what goes in the folder DATA.
set -euo pipefail
data=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."

bench() {
    cargo bench --quiet --bench "$1" -- "${@:2}"
}
