cc_library(
    name = "net",
    srcs = ["port.cc"],
    hdrs = ["port.h"],
    visibility = ["//service:__subpackages__"],
)
