load("//third_party:unity.bzl", "unity_library", "unity_test")

cc_test(
    name = "explore_test",
    deps = [":explorer"],
)

unity_library(
    name = "explorer",
    testonly = True,
    srcs = [
        "explore_test.cc",
        "laws.cc",
        "laws.h",
    ],
    copts = ["-O1"],
    deps = [
        "//core",
        "//service/token",
        "//tests/support",
        "//tests/support:watched_game",
        "@com_google_googletest//:gtest_main",
    ],
    alwayslink = True,
)

cc_test(
    name = "released_names_test",
    srcs = ["released_names_test.cc"],
    copts = [
        "-O0",
        "-U_FORTIFY_SOURCE",
    ],
    deps = [
        "//core",
        "@com_google_googletest//:gtest_main",
    ],
)

unity_test(
    name = "backend_test",
    srcs = [
        "ask.h",
        "players_test.cc",
        "simulation_test.cc",
    ],
    deps = [
        "//service/api",
        "//tests/support:random_events",
    ],
)
