// All that the site's processes share. Times are in milliseconds since 1970.

import { DatabaseSync } from "node:sqlite";
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Color, type GameHandle, type Store } from "arbiter-client";

/** A player's connection. Its process renews `seen` for as long as it lives. */
export interface Presence {
  id: string;
  game: string;
  player: Color;
  seen: number;
}

const SCHEMA = `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, state BLOB, sequence INTEGER, flag_time INTEGER, white TEXT, black TEXT);
  CREATE INDEX IF NOT EXISTS timers ON games (flag_time);
  CREATE TABLE IF NOT EXISTS presence (id TEXT PRIMARY KEY, game TEXT, player INTEGER, seen INTEGER, is_waiting INTEGER)`;

export class Database {
  readonly #db: DatabaseSync;

  constructor(path: string) {
    this.#db = new DatabaseSync(path, { timeout: 5000 });
    this.#db.exec(SCHEMA);
  }

  addGame(id: string, { state, game, flagTime }: GameHandle): void {
    this.#db.prepare("INSERT INTO games VALUES (?, ?, ?, ?, NULL, NULL)").run(id, state, game.sequence, flagTime?.getTime() ?? null);
  }

  /** Nothing if there is no such game. */
  sequenceOf(id: string): number | undefined {
    return this.#db.prepare("SELECT sequence FROM games WHERE id = ?").get(id)?.sequence as number | undefined;
  }

  /** The game's row, as its handle's store. */
  store(id: string): Store {
    return {
      load: () => this.#db.prepare("SELECT state FROM games WHERE id = ?").get(id)?.state as Uint8Array,
      save: (state, game, expected) => {
        const update = this.#db.prepare("UPDATE games SET state = ?, sequence = ?, flag_time = ? WHERE id = ? AND sequence = ?");
        return update.run(state, game.sequence, game.flagTime ? timestampMs(game.flagTime) : null, id, expected).changes === 1;
      },
    };
  }

  /** The first two visitors get the seats. Anyone else is a spectator, and gets nothing. */
  seat(id: string, visitor: string): Color | undefined {
    this.#db.prepare("UPDATE games SET white = ? WHERE id = ? AND white IS NULL").run(visitor, id);
    this.#db.prepare("UPDATE games SET black = ? WHERE id = ? AND black IS NULL AND white != ?").run(visitor, id, visitor);
    const seats = this.#db.prepare("SELECT white, black FROM games WHERE id = ?").get(id);
    return seats?.white === visitor ? Color.WHITE : seats?.black === visitor ? Color.BLACK : undefined;
  }

  /** `isWaiting` says that a message of the player's is on its way to Arbiter. */
  notePresence({ id, game, player, seen }: Presence, isWaiting: boolean): void {
    this.#db.prepare("REPLACE INTO presence VALUES (?, ?, ?, ?, ?)").run(id, game, player, seen, Number(isWaiting));
  }

  endPresence({ id }: Presence): void {
    this.#db.prepare("DELETE FROM presence WHERE id = ?").run(id);
  }

  /** Whether the player has any connection, to any process. */
  isConnected({ game, player }: Presence): boolean {
    return Boolean(this.#db.prepare("SELECT 1 FROM presence WHERE game = ? AND player = ?").get(game, player));
  }

  /** The connections whose processes have been silent since before this time. */
  stranded(before: number): Presence[] {
    return this.#db.prepare("SELECT id, game, player, seen FROM presence WHERE seen < ?").all(before) as unknown as Presence[];
  }

  /** The games whose timers are due, but for those in which a player is stranded or waiting. */
  due(now: number, strandedBefore: number): string[] {
    const held = "SELECT game FROM presence WHERE seen < ? OR is_waiting";
    const rows = this.#db.prepare(`SELECT id FROM games WHERE flag_time < ? AND id NOT IN (${held})`).all(now, strandedBefore);
    return rows.map(({ id }) => id as string);
  }
}
