load("//third_party:unity.bzl", "unity_library")

cc_library(
    name = "tracer",
    hdrs = ["tracer.h"],
    visibility = ["//service:__subpackages__"],
)

unity_library(
    name = "otlp",
    srcs = glob(["*.cc"]),
    hdrs = [
        "otlp_tracer.h",
        "settings.h",
    ],
    visibility = ["//service/server:__pkg__"],
    deps = [
        ":tracer",
        "//core/base",
        "@com_google_absl//absl/functional:function_ref",
        "@io_opentelemetry_cpp//exporters/otlp:otlp_grpc_exporter",
    ],
)
