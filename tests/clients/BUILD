cc_binary(
    name = "driver",
    srcs = [
        "drivers/driver.cc",
        "drivers/handles.h",
    ],
    deps = ["//clients/cpp:client"],
)
