# A Slurm of two nodes in the present folder, as the present user, on loopback, with a munge key of its own.

first_free_port() {
  for port in $(seq $((20000 + $$ % 3000 * 3)) 3 32000); do
    pattern=$(printf ':(%04X|%04X|%04X) ' "$port" $((port + 1)) $((port + 2)))
    grep -qE "$pattern" /proc/net/tcp /proc/net/tcp6 2> /dev/null || break
  done
  echo "$port"
}

write_config() {
  host=$(hostname -s)
  port=$(first_free_port)
  cat > slurm.conf <<END
ClusterName=fieldbook
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$PWD/munge.socket
SlurmUser=$(id -un)
SlurmdUser=$(id -un)

StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool/%n
SlurmctldPidFile=$PWD/controller.pid
SlurmdPidFile=$PWD/%n.pid
SlurmctldLogFile=$PWD/controller.log
SlurmdLogFile=$PWD/%n.log

ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
ReturnToService=2
MaxArraySize=6

NodeName=n1 NodeHostname=$host NodeAddr=127.0.0.1 Port=$((port + 1)) CPUs=1
NodeName=n2 NodeHostname=$host NodeAddr=127.0.0.1 Port=$((port + 2)) CPUs=1
PartitionName=open Nodes=n1,n2 Default=YES State=UP
PartitionName=held Nodes=n1,n2 State=DOWN
END
}

start_slurm() {
  PATH=$PATH:/usr/sbin
  export SLURM_CONF="$PWD/slurm.conf"
  unset $(env | sed -nE 's/^(SBATCH_[A-Z_]*)=.*/\1/p')
  mkdir -p state spool/n1 spool/n2
  write_config

  (umask 077 && head -c 128 /dev/urandom > munge.key)
  munged --foreground --force --key-file="$PWD/munge.key" --socket="$PWD/munge.socket" --pid-file="$PWD/munge.pid" \
    --seed-file="$PWD/munge.seed" 2> munge.log &
  daemons=$!
  eventually '[ -S munge.socket ]'

  slurmctld -D > /dev/null 2>&1 &
  daemons="$! $daemons"
  for node in n1 n2; do
    slurmd -D -N $node > /dev/null 2>&1 &
    daemons="$! $daemons"
  done
  eventually '[ "$(sinfo -h -p open -t idle -o %D 2> /dev/null)" = 2 ]'
}

stop_slurm() {
  scancel --user="$(id -un)" 2> /dev/null || true
  for daemon in $daemons; do
    kill "$daemon" 2> /dev/null || true
    wait "$daemon" || true
  done
}
