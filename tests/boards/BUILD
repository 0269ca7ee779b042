# Two simulated hands on a simulated electronic board.

load("//third_party:unity.bzl", "unity_library")

package(default_testonly = True)

unity_library(
    name = "hands",
    srcs = ["hands.cc"],
    hdrs = ["hands.h"],
    visibility = ["//:__subpackages__"],
    deps = ["//tests/support"],
)
