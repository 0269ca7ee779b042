load("//third_party:unity.bzl", "unity_library")

unity_library(
    name = "client",
    srcs = [
        "actions.cc",
        "client.cc",
        "game_handle.cc",
        "routing_channel.h",
        "times.h",
        "//clients:service_config",
    ],
    hdrs = [
        "client.h",
        "game_handle.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//core/base",
        "//proto:stub",
        "@com_github_grpc_grpc//:grpc++",
    ],
)

cc_binary(
    name = "example",
    srcs = ["example.cc"],
    deps = [":client"],
)
