#!/bin/bash
# Runs a count or an experiment as a Slurm job array, followed by a job that merges the shards.
# Submitting the same line again goes on from the checkpoints. See docs/long-runs.md.
set -euo pipefail

usage() {
    cat >&2 <<END
usage: $0 [--array=SHARDS] [--max-tasks=N] [--SBATCH-OPTION=VALUE]... K DIR count|experiment ARGUMENT...

  K                the number of shards
  DIR              a folder that all nodes share, for the shards, the logs and the result
  --array=SHARDS   run only these, such as 3,7-9; merge prints the list of those that are missing
  --max-tasks=N    use at most N array tasks, each running several shards in turn

QUEENSIDE names the binary, if it is not queenside on the PATH.
END
    exit 2
}

queenside=${QUEENSIDE:-queenside}

# Prints each shard of the list $1 with the task that runs it, when there are $2 tasks.
assign() {
    local stretch shard
    for stretch in ${1//,/ }; do
        for ((shard = ${stretch%-*}; shard <= ${stretch#*-}; shard++)); do
            echo "$shard $(((shard - 1) % $2 + 1))"
        done
    done
}

# The number of shards is an argument, since Slurm's own count of tasks shrinks on resubmission.
run_task() {
    local list=$1 tasks=$2 shards=$3 dir=$4 verb=$5 shard task keep
    shift 4
    # If this shell ended first, Slurm would kill the solver before it had saved.
    trap 'kill -TERM $! 2>/dev/null; wait; exit 143' TERM
    while read -r shard task; do
        [ "$task" = "$SLURM_ARRAY_TASK_ID" ] || continue
        case $verb in
            count) keep=(--checkpoint "$dir/shard-$shard.json") ;;
            experiment) keep=(--output "$dir/shard-$shard") ;;
        esac
        "$queenside" "$@" --shard "$shard/$shards" "${keep[@]}" --threads "${SLURM_CPUS_PER_TASK:-1}" </dev/null &
        wait $!
    done < <(assign "$list" "$tasks")
}

run_merge() {
    local dir=$1 verb=$2 result
    [ "$verb" = count ] || exec "$queenside" merge "$dir"/shard-* --output "$dir/result"
    result=$("$queenside" merge "$dir"/shard-*.json --json)
    echo "$result" >"$dir/result.json"
}

submit() {
    local list='' tasks='' options=()
    while [[ ${1:-} == -* ]]; do
        case $1 in
            --array=*) list=${1#*=} ;;
            --max-tasks=*) tasks=${1#*=} ;;
            -h | --help) usage ;;
            *) options+=("$1") ;;
        esac
        shift
    done
    local number='[1-9][0-9]*'
    [[ $# -ge 4 && $1 =~ ^$number$ && $3 =~ ^(count|experiment)$ ]] || usage
    local shards=$1 dir=$2 verb=$3
    shift 2
    list=${list:-1-$shards}
    # MaxArraySize bounds the index of a task, and is one more than the highest.
    tasks=${tasks:-$(scontrol show config | awk '$1 == "MaxArraySize" { print $3 - 1 }')}
    [[ $list =~ ^$number(-$number)?(,$number(-$number)?)*$ && $tasks =~ ^$number$ ]] || usage
    command -v "$queenside" >/dev/null || { echo "$queenside is not found; set QUEENSIDE" >&2; exit 2; }
    mkdir -p "$dir/logs"

    local logs=${dir//%/%%}/logs indices array merge
    indices=$(assign "$list" "$tasks" | cut -d' ' -f2 | sort -nu | paste -sd,)
    options=(--parsable --export=ALL --open-mode=append "${options[@]}")
    array=$(sbatch --job-name=queenside --array="$indices" --output="$logs/task-%a.log" "${options[@]}" \
        "$0" :task "$list" "$tasks" "$shards" "$dir" "$@")
    # It runs after failed tasks too, so that its log names the missing shards.
    merge=$(sbatch --job-name=queenside-merge --dependency="afterany:${array%%;*}" --output="$logs/merge.log" \
        "${options[@]}" --cpus-per-task=1 "$0" :merge "$dir" "$verb")
    echo "array job ${array%%;*}, merge job ${merge%%;*}; see $dir/logs/merge.log"
}

case ${1:-} in
    :task) run_task "${@:2}" ;;
    :merge) run_merge "${@:2}" ;;
    *) submit "$@" ;;
esac
