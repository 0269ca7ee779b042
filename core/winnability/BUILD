load("//third_party:unity.bzl", "unity_library", "unity_test")

unity_library(
    name = "winnability",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//core:above_winnability"],
    deps = [
        "//core/board",
        "//core/wording",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/strings",
    ],
)

unity_test(
    name = "winnability_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":winnability",
        "//tests/support",
    ],
)
