// The games that this process's browsers are in. Arbiter does the chess and the clocks.

import { randomUUID } from "node:crypto";
import { toJsonString } from "@bufbuild/protobuf";
import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { ArbiterError, RulingSchema, type Client, type Color, type GameHandle, type Ruling } from "arbiter-client";
import type { WebSocket } from "ws";
import type { Database, Presence } from "./database.ts";

const BEAT_MS = 50;
// A process that is silent for this long has died. The page waits a little longer before it connects again.
const DEAD_MS = 200;
// Its players have this long to connect again, before they count as gone.
const RETURN_MS = 5000;
// Time alone changes the clocks and the buttons. If Arbiter takes this long to say how, it counts as away.
const REFRESH_MS = 1000;
const MOST_WAITING = 16;
const INCLUDE = { board: true, premoveTargets: true, actions: true, moves: true, pgn: true };
// An event waits for Arbiter for as long as it takes. The handle sees to it that nobody pays.
const PATIENT = { deadline: Infinity };

interface Visitor {
  socket: WebSocket;
  game: string;
  // A spectator has neither. The handle keeps the connection's events in order.
  presence?: Presence;
  table?: GameHandle;
  waiting: number;
  shown: { sequence?: number; at: number };
}

export class Games {
  readonly #arbiter: Client;
  readonly #db: Database;
  readonly #visitors = new Set<Visitor>();
  readonly #busy = new Set<unknown>();
  readonly #began = Date.now();

  constructor(arbiter: Client, db: Database) {
    [this.#arbiter, this.#db] = [arbiter, db];
    setInterval(() => this.#beat(), BEAT_MS);
  }

  async create(timeControl: string, reconnectSeconds: number): Promise<string> {
    const id = randomUUID();
    const table = await this.#arbiter.newGame({
      ruleset: { name: "lichess" },
      timeControl: { shorthand: timeControl },
      startClocksAfterFirstMoves: true,
      reconnectTime: durationFromMs(Math.round(reconnectSeconds * 1000)),
      reorderWindow: { seconds: 1n },
      forbidden: ["berserk"],
    });
    this.#db.addGame(id, table);
    return id;
  }

  /** `secret` is what the browser keeps its seat by. */
  join(socket: WebSocket, game: string, secret: string): void {
    if (this.#db.sequenceOf(game) === undefined) return socket.close(4404, "There is no such game.");
    const player = this.#db.seat(game, secret);
    const visitor: Visitor = { socket, game, waiting: 0, shown: { at: 0 } };
    this.#visitors.add(visitor);
    socket.on("close", () => this.#visitors.delete(visitor));
    socket.send(JSON.stringify({ you: player ?? 0 }));
    if (player) this.#play(visitor, player);
  }

  #play(visitor: Visitor, player: Color): void {
    const { socket, game } = visitor;
    const table = (visitor.table = this.#table(game));
    const presence = (visitor.presence = { id: randomUUID(), game, player, seen: Date.now() });
    this.#db.notePresence(presence, false);
    for (const old of this.#db.stranded(Date.now() - DEAD_MS)) {
      if (old.game === game && old.player === player) this.#rescue(table, old);
    }
    this.#inBackground(() => this.#tellPresence(table, presence));

    socket.on("message", async (message) => {
      if (visitor.waiting === MOST_WAITING) return socket.close(1008, "Too many messages.");
      visitor.waiting++;
      const answer = await this.#announce(table, table.forward(player, String(message), PATIENT)).then(
        (ruling) => `{"ruling": ${toJsonString(RulingSchema, ruling)}}`,
        (error: Error) => JSON.stringify({ error: error.message }),
      );
      visitor.waiting--;
      socket.send(answer);
      visitor.shown.at = 0;
      for (const each of this.#visitors) if (each.game === game) this.#show(each);
    });
    socket.on("close", () => this.#inBackground(() => this.#leave(table, presence)));
  }

  /** The player's process died. Nobody pays for the time since. */
  #rescue(table: GameHandle, presence: Presence): void {
    this.#inBackground(async () => {
      await this.#announce(table, table.excuse(presence.seen, PATIENT));
      await this.#leave(table, presence);
    }, presence.id);
  }

  async #leave(table: GameHandle, presence: Presence): Promise<void> {
    this.#db.endPresence(presence);
    await this.#tellPresence(table, presence);
  }

  /** Two connections' events may be stored in either order, so each looks again after its own. */
  async #tellPresence(table: GameHandle, presence: Presence): Promise<void> {
    for (let told; told !== this.#db.isConnected(presence); ) {
      told = this.#db.isConnected(presence);
      await this.#announce(table, told ? table.reconnect(presence.player, PATIENT) : table.disconnect(presence.player, PATIENT));
    }
  }

  #beat(): void {
    const now = Date.now();
    for (const visitor of this.#visitors) {
      if (visitor.presence) this.#db.notePresence({ ...visitor.presence, seen: now }, visitor.waiting > 0);
      this.#show(visitor);
    }
    if (now - this.#began > RETURN_MS) {
      for (const presence of this.#db.stranded(now - RETURN_MS)) this.#rescue(this.#table(presence.game), presence);
    }
    for (const game of this.#db.due(now, now - DEAD_MS)) {
      const table = this.#table(game);
      this.#inBackground(() => this.#announce(table, table.tick()), game);
    }
  }

  /** Sends the game if any process has changed it. Each player sees their own premoves, and nobody sees the token. */
  #show(visitor: Visitor): void {
    const sequence = this.#db.sequenceOf(visitor.game);
    if (sequence === visitor.shown.sequence && Date.now() - visitor.shown.at < REFRESH_MS) return;
    this.#inBackground(async () => {
      const { at } = (visitor.shown = { sequence, at: Date.now() });
      const table = this.#table(visitor.game, INCLUDE);
      try {
        visitor.socket.send(`{"game": ${await table.view(visitor.presence?.player, { deadline: at + REFRESH_MS })}}`);
      } catch (error) {
        if (!(error instanceof ArbiterError) || error.reason) throw error;
        await this.#waitForArbiter(visitor, at - REFRESH_MS);
      }
    }, visitor);
  }

  /** So that a player who sends nothing does not pay either. Their later events and the timer wait behind this. */
  async #waitForArbiter(visitor: Visitor, since: number): Promise<void> {
    const { socket, table } = visitor;
    socket.send(JSON.stringify({ isAway: true }));
    if (!table) return;
    visitor.waiting++;
    await this.#announce(table, table.excuse(since, PATIENT)).finally(() => visitor.waiting--);
  }

  /** Whichever event ends the game, in whichever process, this is said once. A real site would rate the game here. */
  async #announce(table: GameHandle, ruled: Promise<Ruling>): Promise<Ruling> {
    const ruling = await ruled;
    if (ruling.endedGame) console.log(`A game has ended ${table.game.outcome?.score}. ${table.game.outcome?.message}`);
    return ruling;
  }

  #table(game: string, include?: GameHandle["include"]): GameHandle {
    return this.#arbiter.storedGame(this.#db.store(game), include);
  }

  /** Unless work for the same `subject` is still under way. What fails is tried again by a later beat. */
  #inBackground(work: () => Promise<unknown>, subject: unknown = work): void {
    if (this.#busy.has(subject)) return;
    this.#busy.add(subject);
    void work()
      .catch((error: Error) => console.error(error.message))
      .finally(() => this.#busy.delete(subject));
  }
}
