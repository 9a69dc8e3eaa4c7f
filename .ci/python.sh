# shellcheck shell=bash
# Sourced by steps, from the root: enters the one Python environment that they share.

.ci/need python3 python3 python3-venv
python3 -c 'import ensurepip' 2>/dev/null || .ci/need python3-venv python3-venv
source bindings/python/environment.sh
use_environment bindings/python/.venv -r bindings/python/requirements-dev.txt
# Steps run side by side, so each has a cache of its own.
export MYPY_CACHE_DIR=$PWD/target/mypy/${0##*/}
