#!/usr/bin/env bash
# Builds the TypeScript package into dist/, in place of any earlier one. It needs Node on PATH.
set -euo pipefail
cd "$(dirname "$0")"
npm install --no-audit --no-fund --ignore-scripts --silent >&2
mkdir -p ../../dist && rm -f ../../dist/arbiter-client-*.tgz
npm pack --silent --pack-destination ../../dist >/dev/null
