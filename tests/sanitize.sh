#!/usr/bin/env bash
# The unit tests and the server's concurrent tests under ASan and UBSan, with ARBITER_DCHECK on. Then
# the dispatcher's tests, and the whole server under a mixed load, under TSan.
set -euo pipefail
# shellcheck source=third_party/environments/activate.sh
source "$(dirname "$0")/../third_party/environments/activate.sh"
use_build_environment

bazel test --config=asan --test_env=ARBITER_PERFT_NODES=20000 --test_env=ARBITER_EXPLORE_DEPTH=2 \
  --test_filter='-WinnabilityDataTest.*:VariantExhaustiveTest.*:LawsTest.*' -- //core/... //service/... //tests/referee:explore_test -//core/board:portable_sliders_test
ARBITER_BIN=$(bazel info --config=asan bazel-bin 2>/dev/null) run_pytest tests/e2e/test_server.py \
  tests/e2e/test_contract.py tests/e2e/test_http.py tests/e2e/test_http_lifecycle.py --numprocesses=2 --dist=loadfile

bazel build --config=tsan //:server
export TSAN_OPTIONS="suppressions=$ROOT/tests/tsan_suppressions.txt"
bazel test --config=tsan --run_under='setarch -R' --test_env=TSAN_OPTIONS --strategy=TestRunner=local //service/dispatch:dispatch_test
ARBITER_BIN=$(bazel info --config=tsan bazel-bin 2>/dev/null) run_pytest tests/e2e/test_mixed_load.py
