#!/bin/bash
# Usage: fuzz/run.sh [SECONDS] [READER]...
# Fuzzes each reader for SECONDS, from its seeds in tests/fuzzed/. Faults land in fuzz/artifacts/.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-180}
readers=("${@:2}")
((${#readers[@]})) || mapfile -t readers < <(ls tests/fuzzed)

# The readers are safe Rust, so they need no sanitizer, and the stable compiler will do.
options=(--fuzz-dir fuzz/.crate --sanitizer none --codegen-units 16 --debug-assertions)
cargo fuzz build "${options[@]}"
failed=()
for reader in "${readers[@]}"; do
    mkdir -p "fuzz/corpus/$reader" fuzz/artifacts
    READER=$reader cargo fuzz run "${options[@]}" reader "fuzz/corpus/$reader" "tests/fuzzed/$reader" -- \
        -max_total_time="$seconds" -max_len=600 -timeout=5 -rss_limit_mb=1500 -verbosity=0 -print_final_stats=1 \
        -artifact_prefix="fuzz/artifacts/$reader-" || failed+=("$reader")
done
((${#failed[@]} == 0)) || { echo "faults in: ${failed[*]}" >&2; exit 1; }
