cc_binary(
    name = "measure",
    testonly = True,
    srcs = ["measure.cc"],
    deps = [
        "//core",
        "//service/api",
        "//service/server",
        "//tests/support",
    ],
)

cc_binary(
    name = "echo_server",
    srcs = ["echo_server.cc"],
    deps = ["//proto:stub"],
)

cc_binary(
    name = "parsers",
    srcs = ["parsers.cc"],
    deps = ["//service/api"],
)

cc_binary(
    name = "variant_perft",
    srcs = ["variant_perft.cc"],
    deps = ["//core"],
)
