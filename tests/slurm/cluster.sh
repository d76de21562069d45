#!/bin/bash
# Sourced by run.sh: starts a Slurm of one node, whose files are all in one folder.

daemons=()

# Waits up to $1 seconds for a command to succeed.
await() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || { echo "timed out waiting for: ${*:2}" >&2; return 1; }
        sleep 0.2
    done
}

node_is_idle() {
    [ "$(sinfo --noheader --format=%T 2>/dev/null)" = idle ]
}

start_daemon() {
    "${@:2}" &>"$1/$2.log" &
    daemons=("$!" "${daemons[@]}")
}

start_cluster() {
    local home=$1 node
    node=$(hostname --short)
    ip link set lo up
    # The resolver ignores IPv4 unless some address other than 127.0.0.1 exists.
    ip address add 127.0.0.2/8 dev lo
    mkdir "$home"/{controller,node}
    export SLURM_CONF=$home/slurm.conf
    printf '%s\n' >"$SLURM_CONF" \
        ClusterName=queenside SlurmUser=root MailProg=/bin/true "AuthInfo=socket=$home/munge.socket" \
        "SlurmctldHost=$node(127.0.0.1)" CommunicationParameters=NoInAddrAny,NoCtldInAddrAny \
        "StateSaveLocation=$home/controller" "SlurmctldPidFile=$home/controller.pid" \
        "SlurmdSpoolDir=$home/node" "SlurmdPidFile=$home/node.pid" SlurmdParameters=config_overrides \
        ProctrackType=proctrack/linuxproc SelectType=select/cons_tres SelectTypeParameters=CR_CPU \
        SchedulerParameters=sched_interval=1,batch_sched_delay=0,max_array_tasks=2000 MaxArraySize=3001 \
        "NodeName=$node NodeAddr=127.0.0.1 CPUs=2" "PartitionName=test Nodes=$node Default=YES"

    mungekey --create --keyfile="$home/munge.key"
    start_daemon "$home" munged --foreground --socket="$home/munge.socket" \
        --key-file="$home/munge.key" --seed-file="$home/munge.seed" --pid-file="$home/munge.pid"
    await 10 test -S "$home/munge.socket"
    start_daemon "$home" slurmctld -D
    start_daemon "$home" slurmd -D
    await 30 node_is_idle
}

stop_cluster() {
    local daemon
    for daemon in "${daemons[@]}"; do
        kill "$daemon" && wait "$daemon"
    done
}
