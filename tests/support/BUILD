load("//third_party:unity.bzl", "OWN_CODE")

package(
    default_testonly = True,
    default_visibility = ["//:__subpackages__"],
)

cc_library(
    name = "random_events",
    srcs = ["random_events.cc"],
    hdrs = ["random_events.h"],
    local_defines = OWN_CODE,
    deps = ["//core"],
)

cc_library(
    name = "support",
    srcs = ["support.cc"],
    hdrs = ["support.h"],
    deps = [
        ":random_events",
        "//core",
    ],
)

cc_library(
    name = "scenario",
    hdrs = ["scenario.h"],
    deps = [
        ":support",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "watched_game",
    srcs = ["watched_game.cc"],
    hdrs = ["watched_game.h"],
    local_defines = OWN_CODE,
    deps = ["//core"],
)
