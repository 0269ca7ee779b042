cc_library(
    name = "client",
    srcs = [
        "client.cc",
        "default_deadline.h",
        "//clients:service_config",
    ],
    hdrs = ["client.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//proto:stub",
        "@com_github_grpc_grpc//:grpc++",
    ],
)

cc_binary(
    name = "example",
    srcs = ["example.cc"],
    deps = [":client"],
)
