load("//third_party:unity.bzl", "unity_test")

exports_files(["version.h"])

cc_library(
    name = "base",
    srcs = [
        "text.cc",
        "transcoder.cc",
    ],
    hdrs = [
        "check.h",
        "numbering.h",
        "status_macros.h",
        "text.h",
        "transcoder.h",
        "varint.h",
        "version.h",
    ],
    visibility = ["//:__subpackages__"],
    deps = [
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@iconv",
        "@simdutf",
    ],
)

unity_test(
    name = "base_test",
    srcs = glob(["*_test.cc"]),
    deps = [":base"],
)
