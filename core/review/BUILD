load("//third_party:unity.bzl", "unity_library", "unity_test")

unity_library(
    name = "review",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//core:above_review"],
    deps = [
        "//core/base",
        "//core/board",
        "//core/clock",
        "//core/game",
        "//core/game/record:pgn",
        "//core/game/state",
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

unity_test(
    name = "review_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":review",
        "//tests/support",
        "//tests/support:scenario",
    ],
)
