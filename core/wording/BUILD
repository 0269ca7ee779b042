load("//third_party:unity.bzl", "unity_library", "unity_test")

unity_library(
    name = "wording",
    srcs = [
        "catalogue.inc",
        "stored_words.cc",
        "wording.cc",
    ],
    hdrs = glob(["*.h"]),
    visibility = ["//core:__subpackages__"],
    deps = [
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/strings",
    ],
)

unity_test(
    name = "wording_test",
    srcs = glob(["*_test.cc"]),
    deps = [":wording"],
)
