// Runs Arbiter and two processes of the site, and starts again any that dies, as Kubernetes would.
// Usage: node run.ts ARBITER_SERVER DATABASE [PORT]

import { fork, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import process from "node:process";

const RESTART_MS = Number(process.env.SITE_RESTART_MS ?? 1000);
const [program, database, wanted = "8000"] = process.argv.slice(2);
const children = new Set<ChildProcess>();

/** It fails if the port is taken. With 0 it finds one. */
async function freePort(port: number): Promise<number> {
  const probe = createServer().listen(port, "127.0.0.1");
  await once(probe, "listening");
  const found = (probe.address() as AddressInfo).port;
  await once(probe.close(), "close");
  return found;
}

function keepRunning(name: string, start: () => ChildProcess): ChildProcess {
  const child = start();
  children.add(child);
  console.log(`${name} is process ${child.pid}.`);
  return child.on("exit", () => {
    children.delete(child);
    setTimeout(keepRunning, RESTART_MS, name, start);
  });
}

process.on("exit", () => children.forEach((child) => child.kill("SIGKILL")));
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());

const port = await freePort(Number(wanted)).catch((error: Error) => {
  console.error(`${error.message}. Name another port.`);
  process.exit(2);
});
const arbiter = `127.0.0.1:${await freePort(0)}`;
keepRunning("Arbiter", () => spawn(program, [`--listen=${arbiter}`, "--metrics_listen=127.0.0.1:0", "--access_log_every=0"], { stdio: "inherit" }));
for (const name of ["Site 1", "Site 2"]) {
  const execArgv = ["--disable-warning=ExperimentalWarning"]; // Node still says that of SQLite.
  await once(keepRunning(name, () => fork(`${import.meta.dirname}/server.ts`, [arbiter, database, String(port)], { execArgv })), "message");
}
console.log(`Open http://127.0.0.1:${port}`);
