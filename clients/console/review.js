// Opens a token or a PGN file, and hands each game to story.js.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { Stepper } from "./stepper.js" */
/** @import { Story } from "./story.js" */

import { call, review as reviewPgn } from "./api.js";
import { box, find, make, on, words } from "./dom.js";
import { EMPTY, seconds, show } from "./stage.js";
import { useStepper } from "./stepper.js";
import { tell } from "./story.js";

const games = find("games", HTMLSelectElement);
const pasted = find("pasted", HTMLTextAreaElement);
const chooser = find("file", HTMLInputElement);

/** @type {v1.ReviewGamesResponseJson[]} */
let reviews = [];
/** @type {File | undefined} */
let file;
let download = { name: "", text: "" };
/** @type {Stepper | undefined} */
let stepper;
let isShown = false;

/** What the file was reviewed under. */
let options = { ruleset: "", language: "" };

/** @param {string} message */
const showNothing = (message) => show({ fen: EMPTY, says: [{ message }] });

/** @param {Story} story */
function present(story) {
  stepper = tell(story);
  if (isShown) stepper.go(stepper.ply);
}

/**
 * A token as JSON has it, in base64, or as a database prints it, in hexadecimal.
 * @param {string} text
 */
function tokenIn(text) {
  const bare = text.trim().replace(/^"(.*)",?$/s, "$1").replace(/[\r\n]/g, "");
  const hex = /^(?:\\x|0x)?((?:[\da-f]{2}){20,})$/i.exec(bare)?.[1];
  if (hex) return btoa(hex.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16))));
  return /^[\w+/-]{16,}={0,2}$/.test(bare) ? bare : undefined;
}

/** @param {string} state */
async function openToken(state) {
  const { game = {} } = await call("ApplyEvents", { state, include: { moves: true, pgn: true } });
  const { white, black } = game.clock ?? {};
  download = { name: "game.pgn", text: game.pgn ?? "" };
  box("download").textContent = "Download the PGN";
  box("game-choice").hidden = true;
  const waiting = game.waiting ? [{ ply: game.ply ?? 0, label: "Waiting.", message: game.waiting.message ?? "" }] : [];
  present({
    ...game,
    moves: game.moves ?? [],
    lastClocks: game.clock && { white: seconds(white?.remaining), black: seconds(black?.remaining) },
    notes: [...(game.incidents ?? []).map(({ ply = 0, kind = "", message = "" }) => ({ ply, label: `${words(kind)}.`, message })), ...waiting],
    tags: { Ruleset: game.ruleset ?? "", Category: words(game.category ?? ""), Started: game.startTime ?? "", "Last event": game.time ?? "" },
  });
}

// A file's moves could be too many for one answer, so each game is asked for by itself.
async function openGame() {
  const chosen = reviews[games.selectedIndex];
  const { findings = [], notes = [], tags = {}, outcome, pgn } = chosen;
  // A game comes back in English, unless it was left as it was; the reading that gets further is right.
  const languages = pgn ? [...new Set(["", options.language])] : [];
  const readings = await Promise.all(languages.map((language) => reviewPgn(pgn ?? "", { ...options, language, includeMoves: "true" })));
  const [played = {}] = readings.flat().sort((a, b) => (b.plies ?? 0) - (a.plies ?? 0));
  if (chosen !== reviews[games.selectedIndex]) return;
  const found = findings.map(({ ply = 0, line, severity = "", message, candidates }) => ({
    ply,
    label: `${words(severity)}, line ${line}.`,
    message: [message, candidates?.join("; ")].join(" "),
    severity: words(severity).toLowerCase(),
  }));
  const assumed = notes.map((message) => ({ ply: 0, label: "Note.", message }));
  present({ ...played, ruleset: options.ruleset, moves: played.moves ?? [], outcome, tags, notes: [...found, ...assumed] });
}

/** @param {string | File} pgn */
async function openPgn(pgn) {
  const encoding = typeof pgn === "string" ? "" : find("encoding", HTMLInputElement).value.trim();
  options = { ruleset: find("review-ruleset", HTMLSelectElement).value, language: find("language", HTMLInputElement).value.trim() };
  const asked = { repair: "true", includeOtherText: "true", checkClocks: "true", checkVariations: "true" };
  const parts = await reviewPgn(pgn, { ...options, encoding, ...asked });
  reviews = parts.filter(({ otherText }) => !otherText);
  const name = typeof pgn === "string" ? "games" : pgn.name.replace(/\.pgn$/i, "");
  download = { name: `${name}-mended.pgn`, text: parts.map((each) => each.otherText ?? each.pgn ?? "").join("") };
  box("download").textContent = "Download the mended file";
  games.replaceChildren();
  reviews.forEach(({ tags = {}, findings = [], repaired }, i) => {
    const hasError = findings.some(({ severity }) => severity === "SEVERITY_ERROR");
    const state = hasError ? "errors" : repaired ? "mended" : findings.length > 0 ? "warnings" : "sound";
    games.append(new Option(`${i + 1}. ${tags.White ?? "?"} – ${tags.Black ?? "?"} (${state})`));
  });
  games.selectedIndex = Math.max(reviews.findIndex(({ findings }) => findings), 0);
  box("game-choice").hidden = false;
  await openGame();
}

function openSource() {
  box("story").hidden = true;
  useStepper((stepper = undefined));
  showNothing("");
  const token = tokenIn(pasted.value);
  return token ? openToken(token) : openPgn(pasted.value.trim() || !file ? pasted.value : file);
}

/** @param {FileList} files */
export function openFiles(files) {
  if (files.length === 0) return;
  if (files.length > 1) throw new Error("Drop one file at a time.");
  [file, pasted.value, chooser.files] = [files[0], "", files];
  return openSource();
}

on("source", "submit", openSource);
on("file", "change", () => chooser.files && openFiles(chooser.files));
on("games", "change", openGame);
on("download", "click", () => {
  const href = URL.createObjectURL(new Blob([download.text], { type: "application/x-chess-pgn" }));
  make("a", { href, download: download.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});

export const review = {
  enter() {
    isShown = true;
    return stepper ? stepper.go(stepper.ply) : showNothing("Paste a token or PGN, or drop a file.");
  },
  leave: () => void (isShown = false),
};
