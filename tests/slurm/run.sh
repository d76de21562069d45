#!/bin/bash
# Tests slurm/array.sh against a real Slurm, on loopback in a private network namespace.
# It needs root and Debian's slurm-wlm, munge and iproute2. QUEENSIDE names a binary that is built already.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")

if [ "${1:-}" != :inside ]; then
    if [ -z "${QUEENSIDE:-}" ]; then
        cargo build --release --manifest-path "$project/Cargo.toml"
        QUEENSIDE=$project/target/release/queenside
    fi
    QUEENSIDE=$(realpath "$QUEENSIDE") exec unshare --net "$0" :inside
fi

# shellcheck source=tests/slurm/cluster.sh
source "$project/tests/slurm/cluster.sh"
array=$project/slurm/array.sh
scratch=$(mktemp -d)
# Munge wants others to be able to reach its socket.
chmod 755 "$scratch"
cd "$scratch"

finish() {
    local code=$?
    set +e
    [ -z "${SLURM_CONF:-}" ] || { scancel --me && await 40 queue_is_empty; }
    stop_cluster
    if ((code == 0)); then rm -r "$scratch"; else echo "failed; the logs are in $scratch" >&2; fi
    exit "$code"
}

queue_is_empty() {
    [ -z "$(squeue --noheader)" ]
}

has_progress() {
    grep --quiet --no-messages '"sums":\["' "$1"
}

a_cancelled_task_is_resubmitted() {
    local count=(3 "a count" count queens 20) job missing
    job=$("$array" --time=10 "${count[@]}" | grep --only-matching --max-count=1 '[0-9]\+' | head -1)
    await 60 has_progress "a count/shard-2.json"
    scancel "${job}_2"
    await 600 queue_is_empty
    test ! -e "a count/result.json"
    grep "is saved in" "a count/logs/task-2.log"
    missing=$(grep --only-matching -- '--array=.*' "a count/logs/merge.log")
    test "$missing" = --array=2

    "$array" "$missing" "${count[@]}"
    await 600 queue_is_empty
    grep "going on from" "a count/logs/task-2.log"
    # OEIS A000170.
    grep '"count":"39029188884"' "a count/result.json"
}

# The jobs are held, since only their submission is in question.
a_large_array_keeps_the_limits_of_the_cluster() {
    "$array" --hold --array=%3 --time=77 --exclusive 5000 large count queens 12
    test "$(squeue --noheader --name=queenside --format=%K,%l)" = 1-2000%3,1:17:00
    test "$(squeue --noheader --name=queenside-merge --format=%l,%h)" = UNLIMITED,OK
    "$array" --hold --array=1-2000:2 5000 large count queens 12
    scancel --me
    await 40 queue_is_empty
}

an_experiment_has_more_shards_than_tasks() {
    printf '%s\n' 'runs = 30' 'command = "solve queens {n} --max-steps 1e5"' 'grid.n = [30, 300]' >spec.toml
    "$array" --max-tasks=4 9 sharded experiment spec.toml --threads 2
    await 120 queue_is_empty
    "$QUEENSIDE" experiment spec.toml -o whole --quiet >/dev/null
    # The eleventh column is the time.
    diff <(cut -d, -f1-10,12- whole/runs.csv) <(cut -d, -f1-10,12- sharded/result/runs.csv)
}

trap finish EXIT
start_cluster "$scratch"
a_large_array_keeps_the_limits_of_the_cluster
a_cancelled_task_is_resubmitted
an_experiment_has_more_shards_than_tasks
echo "the Slurm test passed"
