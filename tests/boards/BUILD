# Two simulated hands on a simulated electronic board.

load("//third_party:unity.bzl", "unity_library", "unity_test")

package(default_testonly = True)

unity_library(
    name = "hands",
    srcs = [
        "hands.cc",
        "trial.cc",
    ],
    hdrs = [
        "hands.h",
        "trial.h",
    ],
    visibility = ["//:__subpackages__"],
    deps = ["//tests/support"],
)

cc_binary(
    name = "simulate",
    srcs = ["simulate.cc"],
    deps = [":hands"],
)

unity_test(
    name = "rates_test",
    srcs = ["rates_test.cc"],
    deps = [
        ":hands",
        "//service/token",
    ],
)
