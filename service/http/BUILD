load("//third_party:unity.bzl", "unity_library")

FILES = [
    "//clients/board:files",
    "//clients/console:files",
    "//proto:openapi",
]

# One {"path", "contents"} for each file. The path is the one under clients/, or else the bare name.
genrule(
    name = "embed",
    srcs = FILES,
    outs = ["files.inc"],
    cmd = """for f in $(SRCS); do printf '{"%s", R"file(' $$(sed 's|.*clients/||; t; s|.*/||' <<<$$f); cat $$f; echo ')file"},'; done >$@""",
)

unity_library(
    name = "http",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["door.h"],
    ) + ["files.inc"],
    hdrs = ["door.h"],
    visibility = ["//service/server:__pkg__"],
    deps = [
        "//service/dispatch",
        "//service/net",
        "@boost//:beast",
        "@openssl//:ssl",
    ],
)
