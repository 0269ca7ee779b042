// Switches between the three jobs.

import { attempt, box, copy, find, on } from "./dom.js";
import { mate, setQuestion } from "./mate.js";
import { play } from "./play.js";
import { openFiles, review } from "./review.js";
import { fillChoices, followLink, linkTo, position } from "./setup.js";
import { board, scene } from "./stage.js";
import { useStepper } from "./stepper.js";

/** @type {Record<string, { enter(): unknown, leave(): void }>} */
const jobs = { play, mate, review };
const names = Object.keys(jobs);
let current = "play";

const hasPieces = () => /[a-z]/i.test(scene.fen);

/** @param {string} name */
function switchTo(name) {
  jobs[current].leave();
  useStepper(undefined);
  current = name;
  for (const each of names) {
    box(each).hidden = each !== name;
    Object.assign(box(`${each}-tab`), { ariaSelected: String(each === name), tabIndex: each === name ? 0 : -1 });
  }
  for (const id of ["setup", "move-form", "choices"]) box(id).hidden = name !== "play";
  return jobs[name].enter();
}

/**
 * The question is about the board as it stands.
 * @param {string} name
 */
function choose(name) {
  if (name === current) return;
  if (name === "mate" && hasPieces()) setQuestion(scene);
  return switchTo(name);
}

async function openLink() {
  const job = followLink();
  setQuestion(position());
  const wasPlaying = box("token").textContent;
  await switchTo(names.includes(job) ? job : "play");
  if (current === "play" && wasPlaying) await play.start();
}

names.forEach((name, i) => {
  on(`${name}-tab`, "click", () => choose(name));
  box(`${name}-tab`).addEventListener("keydown", ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const next = names[(i + (key === "ArrowRight" ? 1 : names.length - 1)) % names.length];
    box(`${next}-tab`).focus();
    attempt(() => choose(next));
  });
});
on("ask-here", "click", () => {
  box("mate-tab").focus();
  return choose("mate");
});
on("flip", "click", () => board.flip());
on("share", "click", () => {
  const link = find("link", HTMLInputElement);
  link.value = linkTo(current === "mate" ? "mate" : "play", hasPieces() ? scene : { fen: "" });
  link.hidden = false;
  return copy(link.value, box("share"), () => link.select());
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    const transfer = event.dataTransfer;
    if (!transfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    switchTo("review");
    attempt(() => openFiles(transfer.files));
  });
}
addEventListener("hashchange", () => attempt(openLink));

attempt(async () => {
  for (const name of names) box(name).hidden = name !== current;
  await fillChoices();
  try {
    await openLink();
  } catch (error) {
    if (!hasPieces()) await switchTo("play");
    throw error;
  }
});
