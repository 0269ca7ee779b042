load("//third_party:unity.bzl", "unity_library", "unity_test")

unity_library(
    name = "dispatch",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = [
        "//service:__subpackages__",
        "//tests/fuzz/work:__pkg__",
    ],
    deps = [
        "//core",
        "//proto:error_details",
        "//service/api",
        "//service/trace:tracer",
        "@com_github_jupp0r_prometheus_cpp//core",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/hash",
        "@com_google_absl//absl/log:globals",
        "@com_google_absl//absl/log:initialize",
        "@com_google_absl//absl/log:log_sink",
        "@com_google_absl//absl/log:log_sink_registry",
        "@zlib",
    ],
)

unity_test(
    name = "dispatch_test",
    srcs = glob(["*_test.cc"]),
    deps = [":dispatch"],
)
