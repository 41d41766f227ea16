#!/usr/bin/env bash
# Runs on a TPU VM, and installs this checkout into its .venv, with JAX's build for TPUs.
# The VM's own Python is too old, so uv brings the one that constraints.txt is for.
set -euo pipefail
cd "$(dirname "$0")/.."

python3 -m pip install --quiet --user uv
python3 -m uv venv --allow-existing --python 3.11 .venv
python3 -m uv pip install --python .venv --compile-bytecode --constraint constraints.txt \
  --reinstall-package d2t-jax ".[tpu,t5x]"
