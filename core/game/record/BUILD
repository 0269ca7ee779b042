# The story of a game: its incidents, and its PGN.

load("//third_party:unity.bzl", "unity_library")

unity_library(
    name = "incident",
    srcs = ["incident.cc"],
    hdrs = ["incident.h"],
    visibility = [
        "//core/game:__pkg__",
        "//core/game/spine:__pkg__",
        "//core/game/state:__pkg__",
    ],
    deps = [
        "//core/clock",
        "//core/rules",
        "//core/wording",
        "@com_google_absl//absl/time",
    ],
)

unity_library(
    name = "pgn",
    srcs = ["game_pgn.cc"],
    hdrs = ["game_pgn.h"],
    visibility = [
        "//core/game:__pkg__",
        "//core/review:__pkg__",
    ],
    deps = [
        "//core/clock",
        "//core/game/state",
        "//core/notation",
        "//core/variants",
        "@com_google_absl//absl/strings",
    ],
)
