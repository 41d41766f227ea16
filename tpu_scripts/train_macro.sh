#!/usr/bin/env bash
# Trains the paper's macro planning model under pmap. common.sh describes the first argument.
# BATCH_SIZE is the paper's 5, or 32 on a pod. A device without a row of the batch is idle.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

[[ $# -ge 3 && $1 =~ ^(tpu|pod|cuda)$ ]] ||
  refuse "Usage: $0 tpu|pod|cuda DATA_DIR OUT_DIR [--gin.NAME=VALUE]..."

flags=(--gin_file=rotowire_paper.gin --data "$2" --out "$3" --devices pmap)
if [[ $1 == pod ]]; then
  flags+=(--coordinator auto)
  BATCH_SIZE=${BATCH_SIZE:-32}
elif is_cluster "$1"; then
  require PROCESSES PROCESS
  flags+=(--coordinator "$COORDINATOR" --processes "$PROCESSES" --process "$PROCESS")
fi
if [[ -n ${BATCH_SIZE:-} ]]; then
  flags+=("--gin.Training.batch_size=$BATCH_SIZE")
fi
launch "$1" d2t train "${flags[@]}" "${@:4}"
