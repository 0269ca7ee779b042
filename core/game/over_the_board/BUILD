# Procedure at a real board: presses, touch-move, illegal moves, questions for the arbiter.

load("//third_party:unity.bzl", "PROCEDURES", "unity_library", "unity_test")

unity_library(
    name = "over_the_board",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    copts = PROCEDURES,
    visibility = ["//core/game:__pkg__"],
    deps = [
        "//core/base",
        "//core/game/common",
        "//core/game/spine",
        "//core/notation",
        "//core/wording",
        "@com_google_absl//absl/strings",
    ],
)

unity_test(
    name = "over_the_board_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":over_the_board",
        "//tests/support",
        "//tests/support:scenario",
    ],
)
