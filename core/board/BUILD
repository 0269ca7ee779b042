load("//third_party:unity.bzl", "unity_library", "unity_test")

cc_library(
    name = "color",
    hdrs = ["color.h"],
    visibility = ["//core/clock:__pkg__"],
)

unity_library(
    name = "board",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["color.h"],
    ),
    visibility = ["//core:above_board"],
    deps = [
        ":color",
        "//core/base",
        "//core/wording",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

unity_test(
    name = "board_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":board",
        "//tests/support",
    ],
)

cc_test(
    name = "portable_sliders_test",
    args = ["--gtest_filter=-*PerftFileTest*/1:*PerftFileTest*/2"],
    env = {"ARBITER_SLIDERS": "portable"},
    deps = [":board_test_cases"],
)
