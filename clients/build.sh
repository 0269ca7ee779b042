#!/usr/bin/env bash
# Generates the clients, the API reference and the catalogue of messages, and builds the packages into dist/.
# With --check it fails, instead of updating them, if the generated files that are committed are stale.
set -euo pipefail
# shellcheck source=third_party/environments/activate.sh
source "$(dirname "$0")/../third_party/environments/activate.sh"
use_build_environment
# shellcheck source=clients/toolchains.sh
source "$ROOT/clients/toolchains.sh"
cd "$ROOT"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
protos=(proto/arbiter/v1/*.proto)
service=proto/arbiter/v1/service.proto
version=$(project_version)
mkdir -p dist "$work"/{docs,clients/{python,go},java,classes}

# Go and Python install straight from git, so their generated code is committed. Go and Java use
# Debian's protoc, which matches Debian's runtime libraries.
/usr/bin/protoc -Iproto --go-grpc_out="$work/clients/go" --go-grpc_opt=module=arbiter.example/go \
  --plugin=/usr/bin/protoc-gen-go-grpc "$service"
/usr/bin/protoc -Iproto --go_out="$work/clients/go" --go_opt=module=arbiter.example/go \
  --plugin=/usr/bin/protoc-gen-go "${protos[@]}"
protoc -Iproto --python_out="$work/clients/python" --mypy_out=quiet:"$work/clients/python" \
  --include_source_info --descriptor_set_out="$work/api.binpb" "${protos[@]}"
protoc -Iproto --plugin=protoc-gen-grpc="$CONDA_PREFIX/bin/grpc_python_plugin" \
  --grpc_out="$work/clients/python" --mypy_grpc_out=quiet:"$work/clients/python" "$service"
touch "$work/clients/python/arbiter/v1/__init__.py"
cp clients/service_config.json "$work/clients/python/arbiter/"
python proto/reference.py "$work/api.binpb" >"$work/docs/api.md"
python clients/messages.py core/wording/catalogue.inc >"$work/clients/messages.json"
cp "$work/clients/messages.json" "$work/clients/go/"
cp "$work/clients/messages.json" "$work/clients/python/arbiter/"
for path in clients/messages.json clients/go/{arbiterv1,messages.json} \
  clients/python/arbiter/{v1,messages.json,service_config.json} docs/api.md; do
  if [[ ${1:-} == --check ]]; then
    diff -rq -x __pycache__ "$work/$path" "$path" >&2 || die "$path is stale; run ./dev clients"
  else
    rm -rf "$path" && cp -r "$work/$path" "$path"
  fi
done

rm -f dist/*.whl dist/arbiter-client-*.{jar,pom}
cp -r clients/python "$work/wheel" && cp LICENSE "$work/wheel"
"$CLIENTS_PREFIX/bin/python" -m build --wheel --no-isolation --outdir dist "$work/wheel" >"$work/log" 2>&1 ||
  die "$(cat "$work/log")"

rm -rf dist/go && mkdir -p dist/go/src/arbiter.example && cp -r clients/go dist/go/src/arbiter.example/go
cp LICENSE dist/go/src/arbiter.example/go/
$GO build arbiter.example/go

/usr/bin/protoc -Iproto --java_out="$work/java" "${protos[@]}"
/usr/bin/protoc -Iproto --plugin=protoc-gen-grpc-java=/usr/bin/grpc_java_plugin --grpc-java_out="$work/java" "$service"
# Java 11 dropped this annotation, and it is not worth a dependency.
sed -i '/^@javax.annotation.Generated/,/)$/d' "$work/java/arbiter/v1/ArbiterServiceGrpc.java"
javac --release 11 -nowarn -d "$work/classes" "$work"/java/arbiter/v1/*.java clients/java/src/main/java/arbiter/client/*.java
install -m 644 clients/{messages,service_config}.json "$work/classes/arbiter/client/"
install -D -m 644 clients/java/pom.xml "$work/classes/META-INF/maven/arbiter/arbiter-client/pom.xml"
cp LICENSE "$work/classes/META-INF/"
jar --create --file "dist/arbiter-client-$version.jar" -C "$work/classes" .
cp clients/java/pom.xml "dist/arbiter-client-$version.pom"

clients/typescript/build.sh
echo "dev: the client packages are in dist/" >&2
