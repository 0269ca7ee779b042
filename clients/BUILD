exports_files(["messages.json"])

genrule(
    name = "service_config",
    srcs = ["service_config.json"],
    outs = ["service_config.inc"],
    cmd = "{ echo 'R\"json('; cat $<; echo ')json\"'; } > $@",
    visibility = ["//clients/cpp:__pkg__"],
)
