#!/usr/bin/env bash
# The unit tests and the server's concurrent tests under ASan and UBSan, with ARBITER_DCHECK on. Then
# the dispatcher's tests, and the whole server under a mixed load, under TSan.
# With --build it only compiles, so that other tests can run beside it.
set -euo pipefail
# shellcheck source=third_party/environments/activate.sh
source "$(dirname "$0")/../third_party/environments/activate.sh"
use_build_environment

# A Bazel server of its own, as one server runs one command at a time.
own_bazel() { bazel --output_base="$CONDA_PREFIX/share/bazel/sanitize" "$@"; }
trap 'own_bazel shutdown' EXIT
asan_targets=(//core/... //service/... //tests/referee:explore_test -//core/board:portable_sliders_test)
own_bazel build --config=asan --noshow_progress -- "${asan_targets[@]}"
own_bazel build --config=tsan --noshow_progress //:server //service/dispatch:dispatch_test
[[ ${1:-} != --build ]] || exit 0

own_bazel test --config=asan --test_env=ARBITER_PERFT_NODES=20000 --test_env=ARBITER_EXPLORE_DEPTH=2 \
  --test_filter='-WinnabilityDataTest.*:VariantExhaustiveTest.*:LawsTest.*' -- "${asan_targets[@]}"
# UBSan needs a pipe to check a virtual call, so with no file descriptors left it sees a fault in each.
ARBITER_BIN=$(own_bazel info --config=asan bazel-bin 2>/dev/null) run_pytest tests/e2e/test_server.py \
  tests/e2e/test_contract.py tests/e2e/test_http.py tests/e2e/test_http_lifecycle.py --numprocesses=2 --dist=loadfile \
  -k 'not no_descriptors_left'

export TSAN_OPTIONS="suppressions=$ROOT/tests/tsan_suppressions.txt"
own_bazel test --config=tsan --run_under='setarch -R' --test_env=TSAN_OPTIONS --strategy=TestRunner=local //service/dispatch:dispatch_test
ARBITER_BIN=$(own_bazel info --config=tsan bazel-bin 2>/dev/null) run_pytest tests/e2e/test_mixed_load.py
