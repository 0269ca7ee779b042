# What every procedure goes through: the door for moves, going back, penalties, endings, settling.

load("//third_party:unity.bzl", "unity_library")

unity_library(
    name = "spine",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = [
        "//core/game:__pkg__",
        "//core/game/common:__pkg__",
        "//core/game/follower:__pkg__",
        "//core/game/online:__pkg__",
        "//core/game/over_the_board:__pkg__",
    ],
    deps = [
        "//core/base",
        "//core/game/record:incident",
        "//core/game/state",
        "//core/notation",
        "//core/rules",
        "//core/wording",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/strings",
    ],
)
