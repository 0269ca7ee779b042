import { closedError } from "./error.js";

/** Counts a client's calls, so that closing can wait for them. One of a handle's may need several RPCs. */
export class UnderWay {
  #count = 0;
  #then?: () => void;

  add(): void {
    if (this.#then) throw closedError();
    this.#count++;
  }

  remove(): void {
    if (--this.#count === 0) this.#then?.();
  }

  /** Admits no more. */
  whenNone(then: () => void): void {
    this.#then = then;
    if (this.#count === 0) then();
  }
}
