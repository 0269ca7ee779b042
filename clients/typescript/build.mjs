// Builds the package with Node alone. npm runs this on `npm install` and `npm pack`.
import { execSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";

const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] }); // `npm pack` keeps standard output for itself.

for (const folder of ["lib", "src/gen"]) rmSync(folder, { recursive: true, force: true });
run("buf generate");
cpSync("../service_config.json", "src/gen/service_config.json");
cpSync("../messages.json", "messages.json");
cpSync("../../LICENSE", "LICENSE");
run("tsc");
