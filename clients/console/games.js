// The games of a reviewed file: how many have what wrong with them, a filter, and the way from one faulty game to the next.
/** @import * as v1 from "../typescript/src/index.js" */

import { box, button, find, on } from "./dom.js";
import { words } from "./words.js";

/**
 * @typedef {object} Listed
 * @property {v1.ReviewGamesResponseJson} review
 * @property {number} index In the file.
 * @property {string} title
 * @property {string[]} groups Its verdict, and the kinds of its findings.
 */

const VERDICTS = ["With errors", "Mended", "With warnings", "Sound"];
const ALL = "All";

const select = find("games", HTMLSelectElement);
const search = find("search", HTMLInputElement);

/** @type {Listed[]} */
let games = [];
/** Those that pass the filter. @type {Listed[]} */
let shown = [];
let group = ALL;
/** What the games were read from. @type {unknown} */
let origin;
/** @type {Listed | undefined} */
let current;
/** @type {(review: v1.ReviewGamesResponseJson | undefined) => void} */
let onChoose = () => undefined;

/**
 * @param {v1.ReviewGamesResponseJson} review
 * @param {number} index
 * @returns {Listed}
 */
function list(review, index) {
  const { tags = {}, findings = [], repaired } = review;
  const verdict = VERDICTS[[findings.some(({ severity }) => severity === "SEVERITY_ERROR"), repaired, findings.length > 0, true].findIndex(Boolean)];
  const title = `${index + 1}. ${tags.White ?? "?"} – ${tags.Black ?? "?"} (${verdict.toLowerCase()})`;
  return { review, index, title, groups: [verdict, ...findings.map(({ kind }) => words(kind))] };
}

/** @param {1 | -1} direction */
function faultyGame(direction) {
  const isBeyond = (/** @type {Listed} */ { review, index }) => review.findings && direction * (index - (current?.index ?? -1)) > 0;
  return direction > 0 ? shown.find(isBeyond) : shown.findLast(isBeyond);
}

/** @param {Listed | undefined} game */
function choose(game) {
  const isAnother = game !== current;
  current = game;
  select.selectedIndex = game ? shown.indexOf(game) : -1;
  box("previous-faulty").ariaDisabled = String(!faultyGame(-1));
  box("next-faulty").ariaDisabled = String(!faultyGame(1));
  if (isAnother) onChoose(game?.review);
}

/**
 * So that "muller" finds Müller.
 * @param {string} text
 */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * @param {string} name The group to show.
 * @param {Listed | undefined} wanted It is chosen if it passes.
 */
function filter(name, wanted = current) {
  group = name;
  const sought = plain(search.value.trim());
  const hasText = (/** @type {Listed} */ { review }) => !sought || Object.values(review.tags ?? {}).some((value) => plain(value).includes(sought));
  shown = games.filter((game) => (group === ALL || game.groups.includes(group)) && hasText(game));
  select.replaceChildren();
  for (const { title } of shown) select.add(new Option(title));
  for (const chip of box("groups").querySelectorAll("button")) chip.ariaPressed = String(chip.value === group);
  choose(wanted && shown.includes(wanted) ? wanted : (shown.find(({ review }) => review.findings) ?? shown[0]));
}

/**
 * Chooses the first faulty game, or else the first. In a source that is reviewed again, the same game stays chosen.
 * @param {unknown} source
 * @param {v1.ReviewGamesResponseJson[]} reviews
 * @param {typeof onChoose} listener Gets nothing where no game passes the filter.
 */
export function listGames(source, reviews, listener) {
  const place = source === origin ? current?.index : undefined;
  [origin, games, onChoose, current, search.value] = [source, reviews.map(list), listener, undefined, ""];
  const countOf = (/** @type {string} */ name) => games.filter(({ groups }) => name === ALL || groups.includes(name)).length;
  const verdicts = VERDICTS.filter(countOf);
  const kinds = [...new Set(games.flatMap(({ groups }) => groups.slice(1)))].sort((a, b) => countOf(b) - countOf(a));
  const tally = verdicts.map((verdict) => `${countOf(verdict)} ${verdict.toLowerCase()}`).join(", ");
  box("tally").textContent = `${games.length} ${games.length === 1 ? "game" : "games"}: ${tally}.`;
  const chip = (/** @type {string} */ name) => button(`${name} ${countOf(name)}`, () => filter(name), { value: name, class: kinds.includes(name) ? "kind" : "" });
  box("groups").replaceChildren(...[ALL, ...verdicts, ...kinds].map(chip));
  box("browse").hidden = games.length === 1;
  filter(ALL, games[place ?? -1]);
}

on("search", "input", () => filter(group));
on("games", "change", () => choose(shown[select.selectedIndex]));
on("previous-faulty", "click", () => choose(faultyGame(-1) ?? current));
on("next-faulty", "click", () => choose(faultyGame(1) ?? current));
