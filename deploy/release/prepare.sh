#!/usr/bin/env bash
# Prepares a release: sets its version, records its API and its tokens, and builds what users install into
# dist/release/. It commits and publishes nothing, and may be run again until the release is tagged.
set -euo pipefail
# shellcheck source=third_party/environments/activate.sh
source "$(dirname "$0")/../../third_party/environments/activate.sh"
(($# == 1)) || die "name the version, as in: ./dev release 1.4.0"
version=$1
use_build_environment
use_tools lint
use_tools deploy
cd "$ROOT"
step() { echo "release: $1" >&2; }

[[ -z $(git tag --list "v$version") ]] || die "v$version is already tagged; name a later version"
buf breaking proto --against proto/released.binpb || die "these changes would break programs written for the last release"
python deploy/release/version.py "$version" || exit 2

step "the API's baseline and the golden tokens"
buf build proto --exclude-source-info -o proto/released.binpb
build //:server //:cli
PYTHONPATH=$ROOT/clients/python python -m tests.release.golden

step "the packages"
out=dist/release
rm -rf $out && mkdir -p $out
clients/build.sh
cp dist/*.whl dist/arbiter-client-"$version".{tgz,jar,pom} $out
tar --create --gzip --file "$out/arbiter-go-$version.tar.gz" -C dist/go/src/arbiter.example --transform 's/^go/arbiter-go/' go
deploy/image/build.sh $out >/dev/null
helm package deploy/helm/arbiter --destination $out >/dev/null
(cd $out && sums=$(sha256sum -- *) && echo "$sums" >SHA256SUMS)
ls -1 $out/*
step "$version is prepared. CONTRIBUTING.md says how to check it and tag it."
