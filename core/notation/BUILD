load("//third_party:unity.bzl", "unity_library", "unity_test")

unity_library(
    name = "notation",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//core:above_notation"],
    deps = [
        "//core/base",
        "//core/board",
        "//core/wording",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
        "@com_google_absl//absl/time",
        "@simdutf",
    ],
)

unity_test(
    name = "notation_test",
    srcs = glob(["*_test.cc"]),
    deps = [
        ":notation",
        "//tests/support",
    ],
)
