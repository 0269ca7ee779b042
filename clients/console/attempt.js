// Running what the user asked for: saying why it failed, and dropping an answer that a newer question has overtaken.

import { Failure } from "./api.js";
import { box, button, once } from "./dom.js";

/**
 * Shows why something failed, unless it was only overtaken.
 * @param {unknown} error
 * @param {HTMLElement} alert
 * @param {() => unknown} [retry] Offered if the failure may pass.
 */
export function report(error, alert, retry) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const offer = retry && error instanceof Failure && error.mayPass ? [" ", button("Try again", once(retry))] : [];
  alert.replaceChildren(error instanceof Error ? error.message : String(error), ...offer);
}

/**
 * @param {() => unknown} action
 * @param {HTMLElement} alert Where a failure is shown.
 */
export async function attempt(action, alert = box("error")) {
  alert.replaceChildren();
  try {
    await action();
  } catch (error) {
    report(error, alert, () => attempt(action, alert));
  }
}

/** Questions of which only the last one counts. */
export class Latest {
  #asked = new AbortController();

  /** Aborts the calls of the last question, and gives the signal for those of the next. */
  next() {
    this.#asked.abort();
    this.#asked = new AbortController();
    return this.#asked.signal;
  }
}
