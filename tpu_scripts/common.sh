# shellcheck shell=bash
# What the launchers share. Their first argument says where the work runs:
#
#   tpu    this Cloud TPU VM
#   pod    every worker of the slice TPU_NAME in ZONE, through gcloud. Paths are the workers'
#   cuda   this host's GPUs. For several hosts, run it on each with COORDINATOR (HOST:PORT of the
#          first), PROCESSES (how many), PROCESS (from 0) and GPUS (as in 0,1,2,3)
#
# A launcher fails rather than use the CPU. DRY_RUN=1 prints its command instead of running it.

refuse() {
  echo "$1" >&2
  exit 2
}

require() {
  local name
  for name in "$@"; do
    [[ -n ${!name:-} ]] || refuse "$name is not set. See docs/how-to/scale.md."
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

# launch WHERE [NAME=VALUE]... PROGRAM [ARGUMENT]...
launch() {
  local where=$1 command=(env "JAX_PLATFORMS=${1/pod/tpu},cpu")
  if is_cluster "$where"; then
    require GPUS
    command+=("JAX_LOCAL_DEVICE_IDS=$GPUS") # Without them, JAX would look for a cluster's services.
  fi
  command+=("${@:2}")
  if [[ $where == pod ]]; then
    require TPU_NAME ZONE
    # A login shell has the user's PATH, and with it the Python that has d2t-jax.
    command=(gcloud compute tpus tpu-vm ssh "$TPU_NAME" "--zone=$ZONE" --worker=all
      "--command=bash -lc $(quoted "$(quoted "${command[@]}")")")
  fi
  if [[ -n ${DRY_RUN:-} ]]; then
    quoted "${command[@]}"
    return
  fi
  # Where it sees no GPU, JAX passes over "cuda" without a word.
  [[ $where != cuda ]] || nvidia-smi -L >/dev/null 2>&1 || refuse "nvidia-smi finds no GPU here."
  exec "${command[@]}"
}
