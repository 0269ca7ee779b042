load("//third_party:unity.bzl", "unity_library")

unity_library(
    name = "hunt",
    testonly = True,
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    # Only the server's code is timed.
    copts = ["-O1"],
    deps = [
        "//service/dispatch",
        "//tests/support:random_events",
        "@zlib",
    ],
    alwayslink = True,
)

cc_binary(
    name = "work",
    testonly = True,
    deps = [":hunt"],
)
