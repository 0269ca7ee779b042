load(":protoc.bzl", "proto_cc_library")

PROTOS = glob(["arbiter/v1/*.proto"])

SERVICE = ["arbiter/v1/service.proto"]

ERROR_DETAILS = [
    "google/rpc/error_details.proto",
    "google/rpc/status.proto",
]

proto_cc_library(
    name = "messages",
    srcs = PROTOS,
    paths = PROTOS,
    visibility = ["//visibility:public"],
)

genrule(
    name = "openapi",
    srcs = PROTOS + ["//core/base:version.h"],
    outs = ["openapi.json"],
    cmd = """
$(location @com_google_protobuf//:protoc) -Iproto --include_source_info -o $@.binpb proto/arbiter/v1/*.proto
python -B $(location openapi.py) $@.binpb $$(sed -n 's/.*kVersion = "\\(.*\\)";/\\1/p' core/base/version.h) >$@
""",
    tools = [
        "descriptors.py",
        "openapi.py",
        "@com_google_protobuf//:protoc",
    ],
    visibility = ["//service/http:__pkg__"],
)

# The generated C++ stub.
proto_cc_library(
    name = "stub",
    srcs = SERVICE,
    grpc = True,
    imports = [proto for proto in PROTOS if proto not in SERVICE],
    paths = SERVICE,
    visibility = ["//visibility:public"],
    deps = [":messages"],
)

proto_cc_library(
    name = "error_details",
    srcs = ["@com_google_googleapis//:" + path for path in ERROR_DETAILS],
    paths = ERROR_DETAILS,
    visibility = ["//service:__subpackages__"],
)
