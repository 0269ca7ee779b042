cc_test(
    name = "explore_test",
    srcs = ["explore_test.cc"],
    deps = [
        "//core",
        "//tests/support",
        "//tests/support:watched_game",
        "@com_google_googletest//:gtest_main",
    ],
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
