#!/usr/bin/env bash
# Tunes T5-large with the T5X checkout in T5X_DIR. common.sh describes the first argument.
# The checkouts of airio and jestimator lie beside that one, or on PYTHONPATH.
# BATCH_SIZE (8, or 32 on a pod) must be a multiple of the devices on the mesh's data axis.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

[[ $# -ge 4 && $1 =~ ^(tpu|pod|cuda)$ ]] ||
  refuse "Usage: $0 tpu|pod|cuda DATA_DIR PRETRAINED_DIR MODEL_DIR [T5X's flags]..."
require T5X_DIR
if [[ $1 == pod ]]; then
  rows=${BATCH_SIZE:-32}
else
  rows=${BATCH_SIZE:-8}
fi

# A binding of a macro to a Python string.
text() {
  local value=${2//\\/\\\\}
  echo "--gin.$1='${value//\'/\\\'}'"
}

flags=(
  --gin_file=d2t_jax/gin_configs/proedit.gin
  "$(text DATA_DIR "$2")" "$(text PRETRAINED_DIR "$3")" "$(text MODEL_DIR "$4")"
  "$(text ACTIVATION_DTYPE bfloat16)"
  "--gin.BATCH_SIZE=$rows" "--gin.EVAL_BATCH_SIZE=$rows"
)
if [[ $1 != cuda ]]; then # T5X has default meshes only for TPUs up to v4.
  flags+=(--gin.partitioning.PjitPartitioner.num_partitions=None
    "--gin.partitioning.PjitPartitioner.model_parallel_submesh=(1,1,1,1)")
fi
if [[ $1 == pod ]]; then
  flags+=(--multiprocess_gpu) # Despite its name, it starts jax.distributed, which Orbax needs.
elif is_cluster "$1"; then
  require PROCESSES PROCESS
  flags+=(--multiprocess_gpu "--coordinator_address=$COORDINATOR"
    "--process_count=$PROCESSES" "--process_index=$PROCESS")
fi
checkouts=$T5X_DIR:$T5X_DIR/../airio:$T5X_DIR/../jestimator
# shellcheck disable=SC2016  # It expands on the worker, which has its own PYTHONPATH.
launch "$1" bash -c 'PYTHONPATH=$0${PYTHONPATH:+:$PYTHONPATH} exec "$@"' "$checkouts" \
  python3 "$T5X_DIR/t5x/train.py" "${flags[@]}" "${@:5}"
