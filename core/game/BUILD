load("//third_party:unity.bzl", "unity_library", "unity_test")

unity_library(
    name = "game",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["review.h"],
    ),
    visibility = ["//core:above_game"],
    deps = [
        "//core/base",
        "//core/board",
        "//core/clock",
        "//core/notation",
        "//core/rules",
        "//core/variants",
        "//core/winnability",
        "//core/wording",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/time",
    ],
)

cc_library(
    name = "review",
    hdrs = ["review.h"],
    visibility = ["//core:__pkg__"],
    deps = ["//core/review"],
)

unity_test(
    name = "game_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":game",
        "//tests/support",
        "//tests/support:scenario",
    ],
)
