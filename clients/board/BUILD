# `./dev` installs the package, as package.json pins it. Its pictures have other licences than its
# code, and are left out.
CM_CHESSBOARD = [
    "LICENSE",
    "assets/chessboard.css",
    "src/Chessboard.js",
    "src/extensions/arrows/Arrows.js",
    "src/extensions/markers/Markers.js",
    "src/lib/Svg.js",
    "src/lib/Utils.js",
    "src/model/ChessboardState.js",
    "src/model/Extension.js",
    "src/model/Position.js",
    "src/view/ChessboardView.js",
    "src/view/PositionAnimationsQueue.js",
    "src/view/VisualMoveInput.js",
]

filegroup(
    name = "files",
    srcs = glob([
        "*.css",
        "*.js",
        "*.svg",
    ]) + ["node_modules/cm-chessboard/" + path for path in CM_CHESSBOARD],
    visibility = ["//service/http:__pkg__"],
)
