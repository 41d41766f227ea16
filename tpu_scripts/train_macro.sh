#!/usr/bin/env bash
# Trains the paper's macro planning model under pmap. common.sh describes the first argument.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

[[ $# -ge 3 && $1 =~ ^(tpu|pod|cuda)$ ]] ||
  refuse "Usage: $0 tpu|pod|cuda DATA_DIR OUT_DIR [--gin.NAME=VALUE]..."

flags=(--gin_file=rotowire_paper.gin --data "$2" --out "$3" --devices pmap)
if [[ $1 == pod ]]; then
  flags+=(--coordinator auto)
elif is_cluster "$1"; then
  require PROCESSES PROCESS
  flags+=(--coordinator "$COORDINATOR" --processes "$PROCESSES" --process "$PROCESS")
fi
launch "$1" d2t train "${flags[@]}" "${@:4}"
