# What a game remembers, and what follows from that. Nothing here rules on an event.

load("//third_party:unity.bzl", "unity_library", "unity_test")

unity_library(
    name = "state",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//core:above_game"],
    deps = [
        "//core/base",
        "//core/board",
        "//core/clock",
        "//core/game/record:incident",
        "//core/notation",
        "//core/rules",
        "//core/variants",
        "//core/wording",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/time",
    ],
)

unity_test(
    name = "state_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":state",
        "//tests/support",
    ],
)
