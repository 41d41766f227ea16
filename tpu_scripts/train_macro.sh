#!/usr/bin/env bash
# Trains macro planning on one accelerator of this host, and fails rather than use the CPU.
# Needs JAX's build for that accelerator. DRY_RUN=1 prints the command instead of running it.
set -euo pipefail

if [[ $# -lt 3 || ! $1 =~ ^(tpu|cuda)$ ]]; then
  echo "Usage: $0 tpu|cuda DATA_DIR OUT_DIR [--gin.NAME=VALUE]..." >&2
  exit 2
fi
command=(env "JAX_PLATFORMS=$1,cpu" d2t train --gin_file=rotowire_paper.gin --data "$2" --out "$3" "${@:4}")

if [[ -n ${DRY_RUN:-} ]]; then
  printf '%q ' "${command[@]}"
  echo
else
  exec "${command[@]}"
fi
