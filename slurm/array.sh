#!/bin/bash
# Runs a count or an experiment as a Slurm job array, followed by a job that merges the shards.
# Submitting the same line again goes on from the checkpoints. See docs/long-runs.md.
set -euo pipefail

usage() {
    cat >&2 <<END
usage: $0 [OPTION]... K DIR count|experiment ARGUMENT...

  K                     the number of shards
  DIR                   a folder that all nodes share, for the shards, the logs and the result
  --array=SHARDS        run only these, such as 3,7-9; merge prints the list of those that are missing
  --array=[SHARDS]%N    let at most N tasks run at once
  --max-tasks=N         use at most N array tasks, each running several shards in turn
  --NAME=VALUE          an option of sbatch for the tasks, such as --time=4:00:00
  --merge-NAME=VALUE    an option of sbatch for the merge job, such as --merge-time=10

QUEENSIDE names the binary, if it is not queenside on the PATH.
END
    exit 2
}

refuse() {
    echo "$0: $1" >&2
    exit 2
}

number='[1-9][0-9]{0,8}'
# slurmctld refuses a longer --array.
longest_array=4000

# Prints each shard of the list $1 with the task that runs it, when there are $2 tasks.
assign() {
    tr , '\n' <<<"$1" | awk -F '[-:]' -v tasks="$2" '{
        for (shard = $1; shard <= (NF > 1 ? $2 : $1); shard += (NF > 2 ? $3 : 1))
            print shard + 0, (shard - 1) % tasks + 1
    }'
}

# Joins ascending numbers, one a line, as 1-3,7.
ranges() {
    awk 'function end() { if (last > first) printf "-%d", last }
        NR == 1 || $1 > last + 1 { end(); printf "%s%d", (NR > 1 ? "," : ""), $1; first = $1 }
        { last = $1 }
        END { end() }'
}

# Whether the option $1 is among the other arguments.
has_option() {
    local argument
    for argument in "${@:2}"; do
        [[ $argument != "$1" && $argument != "$1"=* ]] || return 0
    done
    return 1
}

# The number of shards is an argument, since Slurm's own count of tasks shrinks on resubmission.
run_task() {
    local queenside=$1 list=$2 tasks=$3 shards=$4 dir=$5 verb=$6 shard own
    shift 5
    # If this shell ended first, Slurm would kill the solver before it had saved.
    trap 'kill -TERM $! 2>/dev/null; wait; exit 143' TERM
    for shard in $(assign "$list" "$tasks" | awk -v task="$SLURM_ARRAY_TASK_ID" '$2 == task { print $1 }'); do
        case $verb in
            count) own=(--checkpoint "$dir/shard-$shard.json") ;;
            experiment) own=(--output "$dir/shard-$shard") ;;
        esac
        has_option --threads "$@" || own+=(--threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}")
        "$queenside" "$@" --shard "$shard/$shards" "${own[@]}" </dev/null &
        wait $!
    done
}

run_merge() {
    local queenside=$1 dir=$2 verb=$3 result
    # Short names let many more shards fit on a command line.
    cd "$dir"
    [ "$verb" = count ] || exec "$queenside" merge shard-* --output result
    result=$("$queenside" merge shard-*.json --json)
    echo "$result" >result.json
}

# The least of $1 and the cluster's two limits on an array. MaxArraySize is one more than the highest index.
most_tasks() {
    { scontrol show config || true; } | awk -v most="$1" '
        function cap(limit) { if (most == "" || limit < most + 0) most = limit }
        $1 == "MaxArraySize" { cap($3 - 1) }
        $1 == "SchedulerParameters" && match(tolower($0), /max_array_tasks=[0-9]+/) {
            cap(substr($0, RSTART + 16, RLENGTH - 16) + 0)
        }
        END { print most }'
}

# Whether an option says where a job may run and who pays, rather than what a task needs.
suits_merge() {
    case ${1%%=*} in
        --account | --partition | --qos | --reservation | --wckey | --clusters | --cluster-constraint) ;;
        --constraint | --exclude | --container | --chdir | --export | --export-file | --get-user-env) ;;
        --comment | --mcs-label | --mail-type | --mail-user | --nice | --uid | --gid | --wait) ;;
        -[ApqMCxD]?* | -W) ;;
        *) return 1 ;;
    esac
}

check_list() {
    local list=$1 shards=$2 stretch first last
    for stretch in ${list//,/ }; do
        [[ $stretch =~ ^($number)(-($number)(:$number)?)?$ ]] || refuse "--array: '$stretch' is not like 3 or 7-9"
        first=${BASH_REMATCH[1]} last=${BASH_REMATCH[3]:-${BASH_REMATCH[1]}}
        ((first <= last && last <= shards)) || refuse "--array: $stretch is not within the shards 1-$shards"
    done
}

submit() {
    local list='' throttle='' tasks='' common=(--parsable --export=ALL --open-mode=append)
    local for_tasks=("${common[@]}") for_both=("${common[@]}") for_merge=(--cpus-per-task=1)
    while [[ ${1:-} == -* ]]; do
        case $1 in
            --array=*) list=${1#*=} ;;
            -a?*) list=${1#-a} ;;
            --max-tasks=*) tasks=${1#*=} ;;
            --merge-?*) for_merge+=("--${1#--merge-}") ;;
            -h | --help) usage ;;
            *)
                for_tasks+=("$1")
                if suits_merge "$1"; then for_both+=("$1"); fi
                ;;
        esac
        shift
    done
    [[ $# -ge 4 && $1 =~ ^$number$ && $3 =~ ^(count|experiment)$ && $tasks =~ ^($number)?$ ]] || usage
    local shards=$1 dir=$2 verb=$3 option queenside
    shift 2
    [[ $list != *%* ]] || throttle=%${list#*%} list=${list%%\%*}
    list=${list:-1-$shards}
    [[ $throttle =~ ^(%$number)?$ && ,$list, != *,,* ]] || usage
    check_list "$list" "$shards"
    for option in --shard --checkpoint --output -o; do
        if has_option "$option" "$@"; then refuse "leave out $option: the shards and their files are named here"; fi
    done
    queenside=$(command -v "${QUEENSIDE:-queenside}") || refuse "${QUEENSIDE:-queenside} is not found; set QUEENSIDE"
    tasks=$(most_tasks "$tasks")
    [ -n "$tasks" ] || refuse "scontrol does not tell the largest array; give --max-tasks=N"
    ((tasks > 0)) || refuse "this cluster has job arrays turned off"
    # The jobs may start in another folder.
    [[ $queenside == /* ]] || queenside=$PWD/$queenside
    [[ $dir == /* ]] || dir=$PWD/$dir
    mkdir -p "$dir/logs"

    local logs=${dir//%/%%}/logs indices array merge
    indices=$(assign "$list" "$tasks" | cut -d' ' -f2 | sort -nu | ranges)
    # The tasks in the gaps then have nothing to do, and end at once.
    ((${#indices} <= longest_array)) || indices=${indices%%[,-]*}-${indices##*[,-]}
    array=$(sbatch --job-name=queenside --array="$indices$throttle" --output="$logs/task-%a.log" "${for_tasks[@]}" \
        "$0" :task "$queenside" "$list" "$tasks" "$shards" "$dir" "$@")
    # With --test-only there is no job.
    [ -n "$array" ] || return 0
    # It runs after failed tasks too, so that its log names the missing shards.
    merge=$(sbatch --job-name=queenside-merge --dependency="afterany:${array%%;*}" --output="$logs/merge.log" \
        "${for_both[@]}" "${for_merge[@]}" "$0" :merge "$queenside" "$dir" "$verb") ||
        refuse "array job ${array%%;*} is queued, but its merge job is not; --merge-NAME=VALUE gives that one options"
    echo "array job ${array%%;*}, merge job ${merge%%;*}; see $dir/logs/merge.log"
}

case ${1:-} in
    :task) run_task "${@:2}" ;;
    :merge) run_merge "${@:2}" ;;
    *) submit "$@" ;;
esac
