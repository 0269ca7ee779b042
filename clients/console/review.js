// Opens a token or a PGN file. A file's games go to games.js, and the game that is chosen to story.js.
/** @import * as v1 from "../typescript/src/index.js" */
/** @import { Note } from "./story.js" */

import { forLink } from "./address.js";
import { Failure, call, review } from "./api.js";
import { Latest, attempt } from "./attempt.js";
import { box, find, make, on } from "./dom.js";
import { listGames } from "./games.js";
import { replaceScene, show } from "./stage.js";
import { tell } from "./story.js";
import { tokenIn } from "./token.js";
import { words } from "./words.js";

/** @typedef {{ ruleset: string, language: string }} Reading */

const CHECKS = { repair: "true", includeOtherText: "true", checkClocks: "true", checkVariations: "true" };

const pasted = find("pasted", HTMLTextAreaElement);
const chooser = find("file", HTMLInputElement);
const source = find("source", HTMLDetailsElement);
const calls = new Latest();

/** What was last opened, for when an option changes. @type {string | File | undefined} */
let opened;
let lastFileName = "";
let download = { name: "", text: "" };

/**
 * @param {string} label
 * @param {typeof download} file
 */
function offerDownload(label, file) {
  download = file;
  Object.assign(box("download"), { textContent: label, hidden: false });
}

/**
 * The illegal moves that nobody claimed, each with its reason where the position before it was a legal one.
 * @param {v1.GameJson} game
 * @param {AbortSignal} signal
 * @returns {Promise<Note[]>}
 */
async function illegalMovesIn({ moves = [], variant }, signal) {
  const illegal = moves.filter((move) => move.illegal);
  const requests = illegal.map(({ fenBefore, uci }) => ({ position: { fen: fenBefore, variant }, move: uci }));
  const { results = [] } = requests.length > 0 ? await call("BatchValidateMove", { requests }, signal) : {};
  return illegal.map(({ ply }, i) => {
    const { message, article } = results[i].response?.violation ?? {};
    return { ply, label: "Illegal move.", severity: "error", message: `It stayed on the board. ${message ? `${message} (${article})` : ""}` };
  });
}

/**
 * @param {string} state
 * @param {AbortSignal} signal
 */
async function openToken(state, signal) {
  const { game = {} } = await call("ApplyEvents", { state, include: { moves: true, pgn: true } }, signal);
  const incidents = (game.incidents ?? []).map(({ ply = 0, kind, message = "" }) => ({ ply, label: `${words(kind)}.`, message }));
  const illegal = await illegalMovesIn(game, signal);
  const waiting = game.waiting ? [{ ply: game.ply ?? 0, label: "Waiting.", message: game.waiting.message ?? "" }] : [];
  offerDownload("Download the PGN", { name: "game.pgn", text: game.pgn ?? "" });
  tell({
    ...game,
    moves: game.moves ?? [],
    notes: [...illegal, ...incidents, ...waiting].sort((a, b) => (a.ply ?? 0) - (b.ply ?? 0)),
    tags: { Ruleset: game.ruleset ?? "", Category: words(game.category), Started: game.startTime ?? "", "Last event": game.time ?? "" },
    address: { token: forLink(state) },
  });
}

/**
 * @param {v1.FindingJson} finding
 * @returns {Note}
 */
function noteOf({ ply, mendedPly, line, severity, message = "", candidates }) {
  // The message ends with the candidates, and perhaps a word on others.
  const [lead, others] = candidates ? message.split(candidates.join("; ")).map((part) => part.replace(/^[;.] ?/, "")) : [message];
  return {
    ply: mendedPly ?? ply,
    label: `${words(severity)}, line ${line}.`,
    message: lead,
    candidates: candidates && [...candidates, ...(others ? [others] : [])],
    severity: words(severity).toLowerCase(),
  };
}

/**
 * A file's moves could be too many for one answer, so each game is asked for by itself.
 * @param {v1.ReviewGamesResponseJson} chosen
 * @param {Reading} reading
 */
function openGame({ findings = [], notes = [], tags = {}, outcome, pgn }, reading) {
  const signal = calls.next();
  box("story").hidden = true;
  return replaceScene("review", "Opening the game…", signal, async () => {
    // A game comes back in English, unless it was left as it was. The reading that gets further is right, or else the one that was asked for.
    const languages = pgn ? [...new Set(["", reading.language])] : [];
    const readings = (await Promise.all(languages.map((language) => review(pgn ?? "", { ...reading, language, includeMoves: "true" }, signal)))).flat();
    const [played = {}] = (readings[0]?.badMove ? readings.toReversed() : readings).toSorted((a, b) => (b.plies ?? 0) - (a.plies ?? 0));
    tell({ ...played, ruleset: reading.ruleset, moves: played.moves ?? [], outcome, tags, notes: [...findings.map(noteOf), ...notes.map((message) => ({ label: "Note.", message }))] });
  });
}

/**
 * @param {string | File} pgn
 * @param {AbortSignal} signal
 */
async function openPgn(pgn, signal) {
  const encoding = typeof pgn === "string" ? "" : find("encoding", HTMLInputElement).value.trim();
  const reading = { ruleset: find("review-ruleset", HTMLSelectElement).value, language: find("language", HTMLInputElement).value.trim() };
  const parts = await review(pgn, { ...reading, encoding, ...CHECKS }, signal).catch((error) => {
    if (!(error instanceof Failure && error.field === "options.encoding" && !encoding)) throw error;
    throw new Error("The file is neither UTF-8 nor Latin-1. Give its encoding below, such as windows-1251. If it is compressed, unpack it first.");
  });
  const name = `${typeof pgn === "string" ? "games" : pgn.name.replace(/\.pgn$/i, "")}-mended.pgn`;
  const isWhole = parts.every((part) => part.otherText ?? part.pgn);
  if (isWhole) offerDownload("Download the mended file", { name, text: parts.map((part) => part.otherText ?? part.pgn).join("") });
  const wasGuessed = parts.some(({ notes }) => notes?.some((note) => note.includes("Latin-1")));
  box("caution").textContent = [
    isWhole ? "" : "A game is too large to be given back, so there is no mended file.",
    wasGuessed ? "The file was read as Latin-1. If names look wrong, give its encoding before you download it." : "",
  ].join(" ").trim();
  box("file-review").hidden = false;
  listGames(pgn, parts.filter(({ otherText }) => !otherText), (chosen) => {
    if (chosen) return void attempt(() => openGame(chosen, reading));
    calls.next();
    box("story").hidden = true;
    show("review", { says: [{ message: "No game passes the filter." }] });
  });
}

/** Takes the last review away, and gives the signal for the next. */
function forget() {
  for (const id of ["story", "file-review", "download"]) box(id).hidden = true;
  box("source-name").textContent = "";
  source.open = true;
  return calls.next();
}

/** @param {string | File} given */
function open(given) {
  const signal = forget();
  const token = typeof given === "string" && tokenIn(given);
  opened = given;
  box("source-name").textContent = typeof given !== "string" ? given.name : token ? "a token" : "pasted PGN";
  return replaceScene("review", "Reviewing…", signal, async () => {
    await (token ? openToken(token, signal) : openPgn(given, signal));
    source.open = false;
  });
}

/** @param {File[]} files */
export function openFiles(files) {
  if (files.length > 1) throw new Error("Drop one file at a time.");
  if (files.length === 0) return;
  // An encoding that was given for the last file would garble this one in silence.
  if (lastFileName && lastFileName !== files[0].name) find("encoding", HTMLInputElement).value = "";
  lastFileName = files[0].name;
  [pasted.value, chooser.value] = ["", ""];
  return open(files[0]);
}

/** @param {string} text */
export function openText(text) {
  pasted.value = text;
  return open(text);
}

function invite() {
  opened = undefined;
  forget();
  show("review", { says: [{ message: "Paste a token or PGN and press Open, or drop a PGN file on the page." }] });
}

on("source-form", "submit", () => attempt(() => open(opened ?? pasted.value)));
on("pasted", "input", invite);
on("file", "change", () => {
  const files = [...(chooser.files ?? [])];
  attempt(() => openFiles(files));
});
for (const id of ["review-ruleset", "encoding", "language"]) on(id, "change", () => opened && attempt(() => open(opened ?? "")));
on("download", "click", () => {
  const href = URL.createObjectURL(new Blob([download.text], { type: "application/x-chess-pgn" }));
  make("a", { href, download: download.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
invite();
