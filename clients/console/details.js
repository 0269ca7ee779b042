// The dialogs that ask for details before something is done. One stays open until that has succeeded.

import { attempt } from "./attempt.js";
import { box, find, make } from "./dom.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {[value: string, label: string][]} [options] Without them it takes text.
 * @property {string} [placeholder] What holds if it is left empty.
 * @property {string} [pattern]
 * @property {boolean} [isRequired]
 */

/**
 * @param {string} id
 * @param {(form: HTMLFormElement) => Promise<unknown>} submit
 */
export function openDialog(id, submit) {
  const dialog = find(id, HTMLDialogElement);
  const [form, alert] = [find(`${id}-form`, HTMLFormElement), box(`${id}-error`)];
  let isSubmitting = false;
  form.onsubmit = async (event) => {
    if (event.submitter?.getAttribute("formmethod") === "dialog") return;
    event.preventDefault();
    if (isSubmitting) return;
    isSubmitting = true;
    await attempt(() => submit(form).then(() => dialog.close()), alert);
    isSubmitting = false;
  };
  alert.replaceChildren();
  dialog.showModal();
}

/** @param {Field} field */
function controlFor({ name, options, placeholder = "", pattern = ".*", isRequired }) {
  if (options) return make("select", { name }, ...options.map(([value, label]) => new Option(label, value)));
  return make("input", { name, placeholder, pattern, autocomplete: "off", autocapitalize: "off", ...(isRequired && { required: "" }) });
}

/**
 * @param {string} title
 * @param {Field[]} fields
 * @param {(values: Record<string, string>) => Promise<unknown>} submit Gets those that were filled in.
 */
export function askDetails(title, fields, submit) {
  box("details-title").textContent = title;
  box("details-fields").replaceChildren(...fields.map((field) => make("label", {}, field.label, controlFor(field))));
  openDialog("details", (form) => submit(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]).filter(([, value]) => value))));
}
