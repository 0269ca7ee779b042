// The list of the calls that were made, each as a curl command.

import { box, button, copy, make } from "./dom.js";

const MOST_LISTED = 30;

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * Gives the element in which to say how the call ended.
 * @param {URL} url
 * @param {string} type
 * @param {string | File} body
 */
export function listRequest(url, type, body) {
  const data = typeof body === "string" ? `--data-raw ${quoted(body)}` : `--data-binary ${quoted(`@./${body.name}`)}`;
  const command = `curl ${quoted(url.href)} -H 'content-type: ${type}' ${data}`;
  const status = make("span", { class: "hint grow pending" });
  const text = make("pre", { tabindex: "0" }, command);
  const control = button("Copy", () => copy(command, control, () => getSelection()?.selectAllChildren(text)), { class: "quiet" });
  const list = box("requests");
  list.prepend(make("li", {}, make("div", { class: "row" }, make("b", {}, url.pathname.replace(/.*\//, "")), status, control), text));
  list.children[MOST_LISTED]?.remove();
  return status;
}
