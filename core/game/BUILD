# The referee's public face. Its parts are the packages below this one.

load("//third_party:forwarding.bzl", "forwarding_headers")
load("//third_party:unity.bzl", "unity_library")

unity_library(
    name = "game",
    srcs = glob(["*.cc"]),
    hdrs = glob(
        ["*.h"],
        exclude = ["review.h"],
    ),
    visibility = [
        "//core:__pkg__",
        "//core/review:__pkg__",
    ],
    deps = [
        "//core/base",
        "//core/game/common",
        "//core/game/follower",
        "//core/game/online",
        "//core/game/over_the_board",
        "//core/game/record:pgn",
        "//core/game/spine",
        "//core/game/state",
        "//core/rules",
        "//core/wording",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "review",
    hdrs = ["review.h"],
    visibility = ["//core:__pkg__"],
    deps = ["//core/review"],
)

forwarding_headers(
    name = "moved",
    moved = {
        "incident.h": "//core/game/record:incident",
        "event.h": "//core/game/state",
        "history.h": "//core/game/state",
        "referrals.h": "//core/game/state",
        "ruling.h": "//core/game/state",
        "state.h": "//core/game/state",
        "turn.h": "//core/game/state",
    },
)
