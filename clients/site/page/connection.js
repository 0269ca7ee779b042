// The page's WebSocket. It connects again by itself, and repeats the moves that were never answered.

/** @import { EventJson, GameJson, RulingJson } from "arbiter-client" */
/** @typedef {{ you?: number, game?: GameJson, ruling?: RulingJson, error?: string, isAway?: boolean }} Message */

// Long enough for the other process to see that this page's has died.
const RETRY_MS = 300;
const NO_SUCH_GAME = 4404;

export class Connection {
  /** The backend answers each event, in order. @type {EventJson[]} */
  unanswered = [];
  /** @type {WebSocket | undefined} */
  #socket;

  /**
   * @param {string} game
   * @param {(message: Message) => void} onMessage
   * @param {(why: string, isFinal: boolean) => void} onLost
   */
  constructor(game, onMessage, onLost) {
    // Each tab is a visitor of its own, and stays that visitor when it is reloaded.
    const secret = (sessionStorage.secret ??= crypto.randomUUID());
    const open = () => {
      const socket = (this.#socket = new WebSocket(`/?${new URLSearchParams({ game, secret })}`));
      socket.onopen = () => this.unanswered.forEach((event) => socket.send(JSON.stringify(event)));
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.ruling || message.error) this.unanswered.shift();
        onMessage(message);
      };
      socket.onclose = ({ code, reason }) => {
        // These name their ply, so Arbiter refuses a copy. Another event could count twice.
        this.unanswered = this.unanswered.filter((event) => event.move?.ply ?? event.premove?.ply);
        onLost(code === NO_SUCH_GAME ? reason : "Connecting again…", code === NO_SUCH_GAME);
        if (code !== NO_SUCH_GAME) setTimeout(open, RETRY_MS);
      };
    };
    open();
  }

  /** @param {EventJson} event */
  send(event) {
    this.unanswered.push(event);
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(event));
  }
}
