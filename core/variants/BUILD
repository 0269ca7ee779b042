load("//third_party:unity.bzl", "unity_library", "unity_test")

unity_library(
    name = "variants",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//core:above_variants"],
    deps = [
        "//core/base",
        "//core/board",
        "//core/notation",
        "//core/winnability",
        "//core/wording",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

unity_test(
    name = "variants_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":variants",
        "//tests/support",
    ],
)
