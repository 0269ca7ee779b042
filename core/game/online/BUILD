# The customs of online play: planned moves, takebacks, gifts of time, aborts, berserk, leaving.

load("//third_party:unity.bzl", "PROCEDURES", "unity_library", "unity_test")

unity_library(
    name = "online",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    copts = PROCEDURES,
    visibility = ["//core/game:__pkg__"],
    deps = [
        "//core/base",
        "//core/game/spine",
        "//core/notation",
        "//core/wording",
        "@com_google_absl//absl/strings",
    ],
)

unity_test(
    name = "online_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":online",
        "//tests/support",
        "//tests/support:scenario",
    ],
)
