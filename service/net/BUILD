cc_library(
    name = "net",
    srcs = ["port.cc"],
    hdrs = [
        "port.h",
        "tls_paths.h",
    ],
    visibility = ["//service:__subpackages__"],
)
