# Turns what an electronic board sees into moves for the referee.

load("//third_party:unity.bzl", "PROCEDURES", "unity_library")

unity_library(
    name = "follower",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    copts = PROCEDURES,
    visibility = ["//core/game:__pkg__"],
    deps = [
        "//core/board",
        "//core/game/spine",
        "//core/notation",
        "//core/wording",
        "@com_google_absl//absl/strings",
    ],
)
