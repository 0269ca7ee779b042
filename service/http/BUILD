load("//third_party:unity.bzl", "unity_library")

FILES = [
    "//clients/board:pieces.svg",
    "//clients/console:files",
    "//proto:openapi",
]

# One {"name", "contents"} for each file.
genrule(
    name = "embed",
    srcs = FILES,
    outs = ["files.inc"],
    cmd = """for f in $(SRCS); do printf '{"%s", R"file(' $${f##*/}; cat $$f; echo ')file"},'; done >$@""",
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
