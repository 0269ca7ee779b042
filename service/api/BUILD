load("//third_party:unity.bzl", "unity_library", "unity_test")

unity_library(
    name = "api",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = [
        "//clients/cli:__pkg__",
        "//service:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//core",
        "//proto:messages",
        "//service/token",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

unity_test(
    name = "api_test",
    srcs = glob(["*_test.cc"]),
    deps = [":api"],
)
