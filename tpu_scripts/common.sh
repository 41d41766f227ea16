# shellcheck shell=bash
# What the scripts share. A launcher's first argument says where the work runs:
#
#   tpu    this Cloud TPU VM
#   pod    every worker of the slice TPU_NAME in ZONE, after `slice.sh install`. Paths are the
#          workers', from their home folder
#   cuda   this host's GPUs. For several hosts, run it on each with COORDINATOR (HOST:PORT of the
#          first), PROCESSES (how many), PROCESS (from 0) and GPUS (as in 0,1,2,3)
#
# On a TPU the work is a job of job.sh, which goes on if the launcher ends or loses its connection.
# A launcher fails rather than use the CPU. DRY_RUN=1 prints its command instead of running it.

CHECKOUT=d2t-jax # Where `slice.sh install` puts the project, in each worker's home folder.

refuse() {
  echo "$1" >&2
  exit 2
}

require() {
  local name
  for name in "$@"; do
    [[ -n ${!name:-} ]] || refuse "$name is not set. See docs/how-to/tpu.md."
  done
}

is_cluster() {
  [[ $1 == cuda && -n ${COORDINATOR:-} ]]
}

# Each argument as one word of a command line.
quoted() {
  local line
  printf -v line '%q ' "$@"
  echo "${line% }"
}

run() {
  if [[ -n ${DRY_RUN:-} ]]; then
    quoted "$@"
  else
    "$@"
  fi
}

# Runs a line of shell on every worker of the slice.
on_workers() {
  require TPU_NAME ZONE
  run gcloud compute tpus tpu-vm ssh "$TPU_NAME" "--zone=$ZONE" --worker=all "--command=$1"
}

# launch WHERE PROGRAM [ARGUMENT]...
launch() {
  local where=$1 command=(env "JAX_PLATFORMS=${1/pod/tpu},cpu") id
  if is_cluster "$where"; then
    require GPUS
    command+=("JAX_LOCAL_DEVICE_IDS=$GPUS") # Without them, JAX would look for a cluster's services.
  fi
  command+=("${@:2}")
  id=$(date -u +%Y%m%d-%H%M%S)-$$
  if [[ $where == pod ]]; then
    local job="$CHECKOUT/tpu_scripts/job.sh start $id"
    on_workers "PATH=\$HOME/$CHECKOUT/.venv/bin:\$PATH $job $(quoted "${command[@]}")"
  elif [[ $where == tpu ]]; then
    run "$(dirname "$0")/job.sh" start "$id" "${command[@]}"
  elif [[ -n ${DRY_RUN:-} ]]; then
    quoted "${command[@]}"
  else
    # Where it sees no GPU, JAX passes over "cuda" without a word.
    nvidia-smi -L >/dev/null 2>&1 || refuse "nvidia-smi finds no GPU here."
    exec "${command[@]}" # So that a scheduler's SIGTERM reaches it.
  fi
}
