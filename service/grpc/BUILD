load("//third_party:unity.bzl", "unity_library")

unity_library(
    name = "grpc",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["listener.h"],
    ),
    hdrs = ["listener.h"],
    visibility = ["//service/server:__pkg__"],
    deps = [
        "//service/dispatch",
        "//service/net",
        "//third_party:health_descriptor",
        "@com_github_grpc_grpc//:grpc++",
        "@com_github_grpc_grpc//:grpc++_reflection",
    ],
)
