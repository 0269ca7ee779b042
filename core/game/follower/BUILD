# Turns what an electronic board sees into moves for the referee.

load("//third_party:unity.bzl", "PROCEDURES", "unity_library", "unity_test")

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
        "//core/game/state",
        "//core/notation",
        "//core/rules",
        "//core/variants",
        "//core/wording",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/time",
    ],
)

unity_test(
    name = "follower_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":follower",
        "//tests/boards:hands",
        "//tests/support:scenario",
    ],
)
