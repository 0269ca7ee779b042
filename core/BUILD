# The whole rules library: chess and Abseil, with no protobuf, gRPC, metrics or wall clock.
cc_library(
    name = "core",
    visibility = ["//visibility:public"],
    deps = [
        "//core/base",
        "//core/board",
        "//core/clock",
        "//core/game",
        "//core/game:moved",
        "//core/game:review",
        "//core/notation",
        "//core/review",
        "//core/rules",
        "//core/rules:moved",
        "//core/variants",
        "//core/winnability",
        "//core/wording",
    ],
)

# Who may depend on each layer. Everything outside `core` uses the target above.
[
    package_group(
        name = "above_" + layer,
        packages = ["//core"] + ["//core/{}/...".format(user) for user in users],
    )
    for layer, users in {
        "board": [
            "notation",
            "winnability",
            "variants",
            "rules",
            "game",
            "review",
        ],
        "clock": [
            "rules",
            "game",
            "review",
        ],
        "game": [
            "game",
            "review",
        ],
        "notation": [
            "variants",
            "game",
            "review",
        ],
        "review": ["game"],  # For the header that forwards to it.
        "rules": [
            "game",
            "review",
        ],
        "variants": [
            "rules",
            "game",
            "review",
        ],
        "winnability": [
            "variants",
            "rules",
            "game",
            "review",
        ],
    }.items()
]
