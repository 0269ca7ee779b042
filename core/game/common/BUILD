# The procedures that every game has: moves, flags, draws, conduct, corrections, results.

load("//third_party:unity.bzl", "PROCEDURES", "unity_library", "unity_test")

unity_library(
    name = "common",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    copts = PROCEDURES,
    visibility = [
        "//core/game:__pkg__",
        "//core/game/over_the_board:__pkg__",
    ],
    deps = [
        "//core/base",
        "//core/game/spine",
        "//core/notation",
        "//core/wording",
        "@com_google_absl//absl/strings",
    ],
)

unity_test(
    name = "common_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":common",
        "//tests/support",
        "//tests/support:scenario",
    ],
)
