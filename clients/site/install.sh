#!/usr/bin/env bash
# Installs what the site needs, with the client package that is in dist/.
set -euo pipefail
cd "$(dirname "$0")"
rm -rf node_modules/arbiter-client # Its version does not change with each build.
npm install --no-audit --no-fund --no-save --silent ../../dist/arbiter-client-*.tgz >&2
