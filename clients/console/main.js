// Switches between the three jobs, and follows the page's address.

import { linkTo, readAddress } from "./address.js";
import { attempt } from "./attempt.js";
import { box, copy, find, on } from "./dom.js";
import { askAbout } from "./mate.js";
import { followLink } from "./play.js";
import { openFiles, openText } from "./review.js";
import { fillChoices } from "./setup.js";
import { bringToFront, jobInFront, sceneInFront } from "./stage.js";

const JOBS = ["play", "mate", "review"];

/** @param {string} job */
function switchTo(job) {
  for (const each of JOBS) {
    box(each).hidden = each !== job;
    Object.assign(box(`${each}-tab`), { ariaSelected: String(each === job), tabIndex: each === job ? 0 : -1 });
  }
  document.body.dataset.job = job;
  bringToFront(job);
}

/**
 * Who can mate is asked about the board as it stands.
 * @param {string} job
 */
function choose(job) {
  if (job === jobInFront()) return;
  const { fen, variant, isStale } = sceneInFront();
  switchTo(job);
  attempt(() => job === "mate" && fen && !isStale && askAbout({ fen, variant }));
}

function followAddress() {
  const [{ job = "play", ...link }, extras] = [readAddress(), history.state];
  switchTo(JOBS.includes(job) ? job : "play");
  attempt(async () => {
    await fillChoices();
    await Promise.all([
      followLink(job === "play" ? link : { game: link.game }, extras),
      job === "mate" && askAbout(link),
      job === "review" && link.token && openText(link.token),
    ]);
    if (!JOBS.includes(job)) throw new Error(`The link names a tab that the console does not have: ${job}`);
  });
}

JOBS.forEach((job, i) => {
  on(`${job}-tab`, "click", () => choose(job));
  box(`${job}-tab`).addEventListener("keydown", ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const next = JOBS[(i + (key === "ArrowRight" ? 1 : JOBS.length - 1)) % JOBS.length];
    box(`${next}-tab`).focus();
    choose(next);
  });
});
on("ask-here", "click", () => {
  box("mate-tab").focus();
  choose("mate");
});
on("share", "click", () => {
  const { link, address } = sceneInFront();
  const field = find("link", HTMLInputElement);
  field.value = linkTo({ job: jobInFront(), ...(link ?? address) });
  return copy(field.value, box("share"), () => {
    field.hidden = false;
    field.select();
  });
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    const files = [...event.dataTransfer.files];
    switchTo("review");
    attempt(() => openFiles(files));
  });
}
addEventListener("hashchange", followAddress);
followAddress();
