#!/usr/bin/env bash
# Builds the TypeScript package into dist/. It needs protoc and Node on PATH.
set -euo pipefail
cd "$(dirname "$0")"
npm install --no-audit --no-fund --silent >&2
rm -rf lib src/gen && mkdir -p src/gen ../../dist && cp ../service_config.json src/gen/
protoc -I../../proto --plugin=node_modules/.bin/protoc-gen-es --es_out=src/gen \
  --es_opt=target=ts,import_extension=js,json_types=true ../../proto/arbiter/v1/*.proto
npx tsc
npm pack --silent --pack-destination ../../dist >/dev/null
