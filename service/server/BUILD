load("//third_party:unity.bzl", "unity_library")

unity_library(
    name = "server",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = [
        "//service:__pkg__",
        "//tests/bench:__pkg__",
    ],
    deps = [
        "//service/dispatch",
        "//service/grpc",
        "//service/http",
        "//service/net",
        "//service/trace:otlp",
        "@com_github_jupp0r_prometheus_cpp//core",
        "@com_google_absl//absl/flags:flag",
        "@com_google_absl//absl/flags:parse",
        "@com_google_absl//absl/flags:reflection",
        "@com_google_absl//absl/flags:usage",
        "@openssl//:ssl",
    ],
)
