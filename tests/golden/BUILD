filegroup(
    name = "golden",
    srcs = glob(["*.json"]),
    visibility = ["//service/token:__pkg__"],
)
