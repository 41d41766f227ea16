#!/usr/bin/env bash
# Runs on a TPU VM, and keeps one job there that outlives the connection. The launchers call it.
#
#   job.sh start ID PROGRAM [ARGUMENT]...   starts the job, then does what `log` does
#   job.sh log                              prints its log until it ends, and exits as it did
#   job.sh stop                             sends it SIGTERM, and waits while it saves
#
# gcloud repeats a command whose connection drops, so an ID starts a job at most once.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

folder=$HOME/.d2t-job # A job holds the lock there for as long as it runs.
SECONDS_TO_SAVE=120
mkdir -p "$folder"

start() {
  local id=$1 command
  command=$(quoted "${@:2}")
  exec 9>"$folder/lock"
  if ! flock --wait 2 9; then
    [[ $command == "$(cat "$folder/command")" ]] ||
      refuse "Another job is running here. Wait for it, or stop it. See docs/how-to/tpu.md."
  elif [[ ! -e $folder/$id.log ]]; then
    echo "$command" >"$folder/command"
    rm -f "$folder/status"
    touch "$folder/$id.log"
    ln -sf "$id.log" "$folder/log"
    # shellcheck disable=SC2016  # The job's own shell expands these. It survives `stop`.
    setsid bash -c 'trap : TERM; "$@" 9>&-; echo $? >"$0"' "$folder/status" "${@:2}" \
      </dev/null >>"$folder/log" 2>&1 &
    echo $! >"$folder/group"
  fi
  exec 9>&-
}

log() {
  [[ -e $folder/log ]] || refuse "No job has been started here."
  flock --shared "$folder/lock" true &
  tail --lines=+1 --follow --sleep-interval=0.2 --pid=$! "$folder/log"
  [[ -e $folder/status ]] || refuse "The job was killed. Give its command again to resume it."
  exit "$(cat "$folder/status")"
}

stop() {
  if flock --shared --nonblock "$folder/lock" true; then
    return
  fi
  kill -TERM -- "-$(cat "$folder/group")"
  flock --shared --wait "$SECONDS_TO_SAVE" "$folder/lock" true ||
    kill -KILL -- "-$(cat "$folder/group")"
}

case ${1:-} in
start)
  start "${@:2}"
  log
  ;;
log) log ;;
stop) stop ;;
*) refuse "Usage: $0 start ID PROGRAM [ARGUMENT]... | log | stop" ;;
esac
