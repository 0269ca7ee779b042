#!/usr/bin/env bash
# Every formatter, linter and type checker; warnings are errors. --fix applies the formatters and
# stops.
set -euo pipefail
# shellcheck source=third_party/environments/activate.sh
source "$(dirname "$0")/../third_party/environments/activate.sh"
use_build_environment
use_tools lint
LINT_PREFIX=$TOOLS_PREFIX
cd "$ROOT"

files() { git ls-files --cached --others --exclude-standard -- "$@"; }
step() { echo "lint: $1" >&2; }
bazel_files=(BUILD WORKSPACE '*/BUILD' '*.bzl')

if [[ ${1:-} == --fix ]]; then
  files '*.cc' '*.h' | xargs clang-format -i
  files "${bazel_files[@]}" | xargs buildifier --lint=fix --warnings=-native-cc-binary,-native-cc-library,-native-cc-test
  buf format --write proto
  ruff format --quiet
  ruff check --quiet --fix
  exit
fi

step "C++ format, Bazel, shell"
files '*.cc' '*.h' | xargs clang-format --dry-run --Werror
# Bazel 7's C++ rules are built in, and need no load.
files "${bazel_files[@]}" | xargs buildifier --mode=check --lint=warn --warnings=-native-cc-binary,-native-cc-library,-native-cc-test
files dev .ci/run '*.sh' | xargs shellcheck --external-sources

step "the API, and its compatibility with the last release"
buf lint proto
buf format --diff --exit-code proto
buf breaking proto --against proto/released.binpb

step Python
ruff format --check --quiet
ruff check --quiet
# Unless it finds a package named google beside the stubs, mypy takes every message for Any.
mkdir -p dist/mypy/google
MYPYPATH=dist/mypy "$LINT_PREFIX/bin/mypy" --no-error-summary clients/python/arbiter clients/python/example.py clients/python/examples clients/messages.py proto/*.py deploy/release/version.py
# Apart, or third_party/grpc would be taken for the Python package.
"$LINT_PREFIX/bin/mypy" --no-error-summary third_party/compile_commands.py

step "Go, Java, TypeScript"
clients/build.sh --check
# shellcheck source=clients/toolchains.sh
source clients/toolchains.sh
unformatted=$(files '*.go' | xargs /usr/bin/gofmt -l)
[[ -z $unformatted ]] || die "gofmt would change $unformatted"
$GO vet arbiter.example/go/... ./tests/clients/drivers/go ./tests/bench/callers/...
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Debian's jars name optional jars, and annotations, that are not installed.
files '*.java' | xargs javac -Xlint:all,-path,-classfile -Werror -d "$work" -cp "$CLASSPATH:dist/arbiter-client-$(project_version).jar"
files '*.ts' '*.mts' '*.js' '*.mjs' |
  xargs clients/typescript/node_modules/.bin/eslint --max-warnings=0 --config clients/typescript/eslint.config.js
clients/typescript/node_modules/.bin/tsc --project clients/console
clients/site/install.sh
for project in clients/site clients/site/page; do clients/typescript/node_modules/.bin/tsc --project "$project"; done

step clang-tidy
build //...
# The units that Bazel compiles (third_party/unity.bzl), then the files that are in none.
mapfile -t units < <(bazel query 'filter("\.unit\.cc$", //...:*)' 2>/dev/null | sed "s|^/|$ARBITER_BIN|; s|:|/|")
((${#units[@]})) || die "Bazel listed no units"
flags=(-std=c++20 -DNDEBUG -D__clang_analyzer__ -I. -isystem "$CONDA_PREFIX/include")
# Most of a unit's time would go on the libraries' headers, so those that core uses are read once.
git grep -hE '^#include (<[a-z_]+>|"(absl|gmock)/)' core | sort -u >"$work/libraries.h"
clang++ "${flags[@]}" -fpch-instantiate-templates -c -x c++-header "$work/libraries.h" -o "$work/libraries.pch"
{
  printf '%s\n' "${units[@]}"
  files '*.cc' | grep -vxFf <(cut -d'"' -f2 "${units[@]}")
} | xargs -P "$(nproc)" -I{} clang-tidy --quiet --config-file=.clang-tidy {} -- \
  "${flags[@]}" -include-pch "$work/libraries.pch" -isystem "$ARBITER_BIN" \
  -isystem "$ARBITER_BIN/proto/messages" -isystem "$ARBITER_BIN/proto/stub" -isystem "$ARBITER_BIN/service/token/later" \
  -isystem "$ARBITER_BIN/proto/error_details" -isystem "$ARBITER_BIN/third_party/health_descriptor" \
  2> >(grep -v 'warnings\? generated' >&2)
