// Building the page. Text always goes in as text, never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} id */
export const box = (id) => find(id, HTMLElement);

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action
 * @param {Record<string, string>} attributes
 */
export function button(label, action, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * For an action that makes an entry. It ignores the second half of a double click, which may even land on another button.
 * @param {() => unknown} action
 */
export const once = (action) => (/** @type {UIEvent} */ event) => event.detail > 1 || action();

/**
 * @param {string} id
 * @param {"click" | "submit" | "change" | "input"} type
 * @param {(event: UIEvent) => unknown} action
 */
export function on(id, type, action) {
  box(id).addEventListener(type, (event) => {
    event.preventDefault();
    action(/** @type {UIEvent} */ (event));
  });
}

/**
 * Browsers keep the clipboard from a page without TLS; the text is then left selected.
 * @param {string} text
 * @param {HTMLElement} control
 * @param {() => void} select
 */
export async function copy(text, control, select) {
  control.dataset.label ??= control.textContent ?? "";
  try {
    await navigator.clipboard.writeText(text);
    control.textContent = "Copied";
  } catch {
    select();
    control.textContent = "Selected";
  }
  setTimeout(() => (control.textContent = control.dataset.label ?? ""), 1500);
}
