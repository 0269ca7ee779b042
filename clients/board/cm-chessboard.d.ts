// The package ships no types.
declare module "*/Chessboard.js";
declare module "*/Arrows.js";
declare module "*/Markers.js";
declare module "*/Position.js";
