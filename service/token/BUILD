load("//proto:protoc.bzl", "proto_cc_library")
load("//third_party:unity.bzl", "unity_library", "unity_test")

proto_cc_library(
    name = "later",
    srcs = ["later.proto"],
    paths = ["token/later.proto"],
)

unity_library(
    name = "token",
    srcs = glob(
        ["**/*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":later",
        "//core",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@openssl//:crypto",
    ],
)

unity_test(
    name = "token_test",
    srcs = glob(["*_test.cc"]),
    data = ["//tests/golden"],
    deps = [
        ":token",
        "//tests/support",
    ],
)
