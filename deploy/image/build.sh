#!/usr/bin/env bash
# Builds the OCI image and the relocatable tarball into dist/, or into the directory given. The same
# sources, environment and C library give the same digest.
set -euo pipefail
# shellcheck source=third_party/environments/activate.sh
source "$(dirname "$0")/../../third_party/environments/activate.sh"
need_debian_packages skopeo umoci
use_build_environment
use_tools deploy
build //:server //:cli

out=$(realpath -m "${1:-$ROOT/dist}")
version=$(project_version)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"
cd "$work"
umask 022

tree=root/opt/arbiter
programs=("$ARBITER_BIN/service/arbiter-server" "$ARBITER_BIN/clients/cli/arbiter")
install -D -m 755 -t $tree/bin "${programs[@]}"
install -D -m 644 -t $tree "$ROOT/LICENSE" "$ROOT/clients/messages.json"
# The environment's libraries travel with the programs. The C library goes into the image only.
ldd "${programs[@]}" | grep -o '/[^ ]* (0x' | cut -d' ' -f1 | sort -u | while read -r library; do
  if [[ $library == "$CONDA_PREFIX"/* ]]; then
    install -D -m 755 -t $tree/lib "$library"
  else
    install -D -m 755 "$library" "root$library"
  fi
done
for file in "$tree"/{bin,lib}/*; do
  x86_64-conda-linux-gnu-strip --strip-unneeded "$file"
  # shellcheck disable=SC2016 # For the loader.
  patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$file"
done
mkdir root/{dev,proc}

pack() { tar --create --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --format=gnu "$@"; }
pack -C root/opt arbiter | gzip -n >"$out/arbiter-$version-linux-x86_64.tar.gz"
pack -C root . >layer.tar

epoch=1970-01-01T00:00:00Z
umoci init --layout oci
umoci new --image oci:"$version"
umoci raw add-layer --no-history --image oci:"$version" layer.tar
umoci config --no-history --image oci:"$version" --created $epoch --os linux --architecture amd64 \
  --config.user 65532:65532 --config.entrypoint /opt/arbiter/bin/arbiter-server \
  --config.env PATH=/opt/arbiter/bin --config.exposedports 50051/tcp --config.exposedports 9090/tcp \
  --config.env ARBITER_LISTEN=0.0.0.0:50051 --config.env ARBITER_METRICS_LISTEN=0.0.0.0:9090 \
  --config.label org.opencontainers.image.title=arbiter \
  --config.label org.opencontainers.image.version="$version" \
  --config.label org.opencontainers.image.licenses=Apache-2.0
umoci gc --layout oci
pack -C oci . >"$out/arbiter-oci.tar"
rm -f "$out/arbiter-docker.tar"
skopeo copy --insecure-policy --quiet oci:oci:"$version" docker-archive:"$out/arbiter-docker.tar:arbiter:$version"
skopeo inspect --format '{{.Digest}}' oci:oci:"$version"
