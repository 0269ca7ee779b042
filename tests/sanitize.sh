#!/usr/bin/env bash
# The unit tests and the server's concurrent tests under ASan and UBSan, with ARBITER_DCHECK on. Then
# the dispatcher's tests, and the whole server under a mixed load, under TSan.
# With --build it only compiles for TSan, on one core, so that other tests can run beside it.
set -euo pipefail
# shellcheck source=third_party/environments/activate.sh
source "$(dirname "$0")/../third_party/environments/activate.sh"
use_build_environment

# A Bazel server of its own, as one server runs one command at a time.
tsan_bazel() { bazel --output_base="$CONDA_PREFIX/share/bazel/tsan" "$@"; }
trap 'tsan_bazel shutdown' EXIT
tsan_targets=(//:server //service/dispatch:dispatch_test)
if [[ ${1:-} == --build ]]; then
  tsan_bazel build --config=tsan --jobs=1 --noshow_progress "${tsan_targets[@]}"
  exit
fi

bazel test --config=asan --test_env=ARBITER_PERFT_NODES=20000 --test_env=ARBITER_EXPLORE_DEPTH=2 \
  --test_filter='-WinnabilityDataTest.*:VariantExhaustiveTest.*:LawsTest.*' -- //core/... //service/... //tests/referee:explore_test -//core/board:portable_sliders_test
# UBSan needs a pipe to check a virtual call, so with no file descriptors left it sees a fault in each.
ARBITER_BIN=$(bazel info --config=asan bazel-bin 2>/dev/null) run_pytest tests/e2e/test_server.py \
  tests/e2e/test_contract.py tests/e2e/test_http.py tests/e2e/test_http_lifecycle.py --numprocesses=2 --dist=loadfile \
  -k 'not no_descriptors_left'

tsan_bazel build --config=tsan "${tsan_targets[@]}"
export TSAN_OPTIONS="suppressions=$ROOT/tests/tsan_suppressions.txt"
tsan_bazel test --config=tsan --run_under='setarch -R' --test_env=TSAN_OPTIONS --strategy=TestRunner=local //service/dispatch:dispatch_test
ARBITER_BIN=$(tsan_bazel info --config=tsan bazel-bin 2>/dev/null) run_pytest tests/e2e/test_mixed_load.py
