exports_files(
    ["pieces.svg"],
    visibility = ["//service/http:__pkg__"],
)
