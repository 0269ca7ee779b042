#!/usr/bin/env bash
# Runs each fuzz target (or those named after the seconds) under ASan and UBSan. libFuzzer needs
# Clang, which is not the toolchain that Bazel has, so the sources are compiled here.
# The target `work` is timed, so it is Bazel's build of the server's code, and runs by itself.
set -euo pipefail
# shellcheck source=third_party/environments/activate.sh
source "$(dirname "$0")/../../third_party/environments/activate.sh"
use_build_environment
use_tools lint
cd "$ROOT"

seconds=${1:-600}
shift || true
targets=("$@")
((${#targets[@]})) || targets=(fen move time_control pgn token work)
if [[ " ${targets[*]} " == *" work "* ]]; then
  build //tests/fuzz/work
  "$ARBITER_BIN/tests/fuzz/work/work" "$seconds" "${ARBITER_FUZZ_SEED:-1}"
  read -ra targets <<<"${targets[*]/work/}"
  ((${#targets[@]})) || exit 0
fi
out=$ROOT/dist/fuzz
mkdir -p "$out"/{messages,objects}

protoc -Iservice --cpp_out="$out/messages" token/later.proto
# Protocol Buffers changes its layouts when it sees ASan, but the prebuilt library did not see it.
with_messages=(dist/fuzz/messages/token/later.pb.cc service/token/state_format.cc)
shared=("${with_messages[@]}" core/base/{text,transcoder}.cc tests/fuzz/entry.cc tests/support/random_events.cc)
# A package at a time, as in third_party/unity.bzl.
for package in core/{board,clock,game,notation,review,rules,variants,winnability,wording} service/token; do
  shared+=("dist/fuzz/${package##*/}.cc")
  find "$package" -name '*.cc' ! -name '*_test.cc' ! -name state_format.cc -printf '#include "%p"\n' | sort >"${shared[-1]}"
done
compiler=("$TOOLS_PREFIX/bin/clang++" -std=c++20 -O1 -g1 -DNDEBUG -DARBITER_CHECKED -march=x86-64-v2 -mno-sse4.2 -mcrc32
  -I. -I"$out/messages" -isystem "$CONDA_PREFIX/include" -w -fno-sanitize-recover=all "-fsanitize=address,undefined")
for source in "${shared[@]}" tests/fuzz/*_fuzzer.cc; do
  [[ " ${with_messages[*]} " == *" $source "* ]] && printf '%s ' -fno-sanitize=address
  echo "$source -o $out/objects/${source//\//_}.o"
done | xargs -P "$(nproc)" -L 1 "${compiler[@]}" -fsanitize=fuzzer-no-link -c

objects=("${shared[@]//\//_}")
objects=("${objects[@]/#/$out/objects/}")
read -ra libraries <<<"$(PKG_CONFIG_PATH=$CONDA_PREFIX/lib/pkgconfig \
  pkg-config --libs absl_statusor absl_str_format absl_time absl_crc32c libcrypto protobuf)"
for target in "${targets[@]}"; do
  "${compiler[@]}" -fsanitize=fuzzer "${objects[@]/%/.o}" "$out/objects/tests_fuzz_${target}_fuzzer.cc.o" \
    "${libraries[@]}" -liconv -lsimdutf "-Wl,-rpath,$CONDA_PREFIX/lib" -o "$out/$target"
  mkdir -p "$out/$target.corpus"
  number=0
  while read -r seed; do
    number=$((number + 1))
    printf '%b' "$seed" >"$out/$target.corpus/seed$number"
  done <tests/fuzz/seeds.txt
done

# shellcheck disable=SC2016 # Expanded by the inner shell.
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -I{} bash -c '
  if "$0" "$0.corpus" -max_total_time="$1" -max_len=1500 -timeout=5 -artifact_prefix="$0-" >"$0.log" 2>&1; then
    echo "${0##*/}: $(tail -n 1 "$0.log")"
  else
    tail -n 40 "$0.log" && exit 1
  fi' "$out/{}" "$seconds"
