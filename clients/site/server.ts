// One process of the site. Any number may share a port and a database.
// Usage: node server.ts ARBITER_HOST:PORT DATABASE PORT

import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { extname } from "node:path";
import process from "node:process";
import { ArbiterError, connect } from "arbiter-client";
import { WebSocketServer } from "ws";
import { Database } from "./database.ts";
import { Games } from "./games.ts";

const PING_MS = 10_000;
const FOLDERS: Record<string, string> = { page: "page", board: "../board" };
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const [target, path, port] = process.argv.slice(2);
const games = new Games(connect(target), new Database(path));
const urlOf = (request: IncomingMessage): URL => new URL(`http://site/${request.url?.slice(1)}`);

async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { pathname, searchParams } = urlOf(request);
  if (request.method === "POST" && pathname === "/games") {
    response.end(await games.create(searchParams.get("time") ?? "5+3", Number(searchParams.get("wait") ?? 30)));
    return;
  }
  const [, folder, ...rest] = (pathname === "/" ? "/page/index.html" : pathname).split("/");
  const type = TYPES[extname(rest.join("/"))];
  const body = Object.hasOwn(FOLDERS, folder) && type && (await readFile([import.meta.dirname, FOLDERS[folder], ...rest].join("/")).catch(() => ""));
  if (body) response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(body);
  else response.writeHead(404).end("There is no such page.");
}

const server = createServer((request, response) => {
  answer(request, response).catch((error: Error) => {
    const field = error instanceof ArbiterError ? error.field : undefined;
    response.writeHead(field === "" ? 503 : 400).end(error.message.replace(`${field}: `, ""));
  });
});

new WebSocketServer({ server, maxPayload: 4096 }).on("connection", (socket, request) => {
  // A browser that has lost its network closes nothing, but stops answering pings.
  let isThere = true;
  const pings = setInterval(() => {
    if (isThere) socket.ping();
    else socket.terminate();
    isThere = false;
  }, PING_MS);
  socket.on("pong", () => (isThere = true));
  socket.on("close", () => clearInterval(pings));
  socket.on("error", (error) => console.error(error.message));
  const { searchParams } = urlOf(request);
  const secret = searchParams.get("secret");
  if (secret) games.join(socket, searchParams.get("game") ?? "", secret);
  else socket.close(1008, "The secret is missing.");
});

server.listen({ host: "127.0.0.1", port: Number(port), reusePort: true }, () => process.send?.("listening"));
