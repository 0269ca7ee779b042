load("//third_party:forwarding.bzl", "forwarding_headers")
load("//third_party:unity.bzl", "unity_library", "unity_test")

forwarding_headers(
    name = "moved",
    moved = {"line.h": "//core/variants"},
)

unity_library(
    name = "rules",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob([
        "*.h",
        "*.inc",
    ]),
    visibility = ["//core:above_rules"],
    deps = [
        "//core/base",
        "//core/board",
        "//core/clock",
        "//core/variants",
        "//core/winnability",
        "//core/wording",
        "@com_google_absl//absl/functional:any_invocable",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/time",
    ],
)

unity_test(
    name = "rules_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":rules",
        "//tests/support",
    ],
)
