#!/usr/bin/env bash
# Manages the Cloud TPU slice TPU_NAME in ZONE from your own machine, through gcloud.
#
#   slice.sh create TYPE [gcloud's flags]...   creates it, as in `create v5litepod-8 --spot`
#   slice.sh install                           installs this checkout on every worker
#   slice.sh copy PATH...                      copies files or folders to every worker's home
#   slice.sh log                               follows the job's log
#   slice.sh stop                              has the job save and stop
#
# DRY_RUN=1 prints gcloud's commands instead of running them.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

usage="Usage: $0 create TYPE [gcloud's flags]... | install | copy PATH... | log | stop"

create() {
  local runtime
  case $1 in
  v2-* | v3-* | v4-*) runtime=tpu-ubuntu2204-base ;;
  v5litepod-*) runtime=v2-alpha-tpuv5-lite ;;
  v5p-*) runtime=v2-alpha-tpuv5 ;;
  v6e-*) runtime=v2-alpha-tpuv6e ;;
  *) refuse "$1: give a type from v2 to v6e, such as v4-8. The Cloud TPU API has no later ones." ;;
  esac
  run gcloud compute tpus tpu-vm create "$TPU_NAME" "--zone=$ZONE" "--accelerator-type=$1" \
    "--version=$runtime" "${@:2}"
}

copy() {
  run gcloud compute tpus tpu-vm scp "$@" "$TPU_NAME:" "--zone=$ZONE" --worker=all --recurse
}

# The workers get the files that git tracks, with your changes to them.
install() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  (cd "$(dirname "$0")/.." && git ls-files -z | tar -czf "$scratch/d2t-jax.tgz" --null -T -)
  copy "$scratch/d2t-jax.tgz"
  on_workers "mkdir -p $CHECKOUT && tar -xzf d2t-jax.tgz -C $CHECKOUT &&
    $CHECKOUT/tpu_scripts/install.sh"
}

[[ $# -ge 1 ]] || refuse "$usage"
require TPU_NAME ZONE
case $1 in
create | copy)
  [[ $# -ge 2 ]] || refuse "$usage"
  "$@"
  ;;
install) install ;;
log | stop) on_workers "$CHECKOUT/tpu_scripts/job.sh $1" ;;
*) refuse "$usage" ;;
esac
