filegroup(
    name = "files",
    srcs = glob([
        "*.html",
        "*.css",
        "*.js",
        "*.svg",
    ]),
    visibility = ["//service/http:__pkg__"],
)
