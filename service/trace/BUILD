load("//third_party:unity.bzl", "unity_library")

cc_library(
    name = "tracer",
    hdrs = ["tracer.h"],
    visibility = ["//service:__subpackages__"],
)

unity_library(
    name = "otlp",
    srcs = glob(["*.cc"]) + ["settings.h"],
    hdrs = ["otlp_tracer.h"],
    visibility = ["//service/server:__pkg__"],
    deps = [
        ":tracer",
        "//core/base",
        "@com_google_absl//absl/status:statusor",
        "@io_opentelemetry_cpp//exporters/otlp:otlp_grpc_exporter",
    ],
)
