# shellcheck shell=bash
# Sourced after activate.sh: installs the toolchains of the client languages, and sets GO, the
# GOPATH they share and the Java CLASSPATH.

need_debian_packages golang-go golang-google-grpc-dev golang-google-protobuf-dev \
  golang-github-golang-protobuf-1-5-dev protoc-gen-go protoc-gen-go-grpc \
  libgrpc-java libprotobuf-java libnetty-java libperfmark-java libgoogle-gson-java \
  protobuf-compiler protobuf-compiler-grpc-java-plugin
use_tools clients
export CLIENTS_PREFIX=$TOOLS_PREFIX
(cd "$ROOT/clients/typescript" && npm install --no-audit --no-fund --ignore-scripts --silent >&2)

# Debian ships Go libraries as sources on a GOPATH, with no module cache.
export GO=/usr/bin/go GO111MODULE=off GOPATH=$ROOT/dist/go:/usr/share/gocode CGO_ENABLED=0
unset GOROOT GOFLAGS

CLASSPATH=$(printf '/usr/share/java/%s.jar:' grpc-{api,context,core,netty,protobuf,protobuf-lite,stub} \
  netty-{buffer,codec,codec-http,codec-http2,codec-socks,common,handler,handler-proxy,resolver,transport} \
  netty-transport-native-unix-common protobuf protobuf-util guava gson perfmark-api jsr305 error_prone_annotations)
export CLASSPATH=${CLASSPATH%:}
