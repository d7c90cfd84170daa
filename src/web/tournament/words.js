// A tournament as people read it.

import { person } from "../names.js";
import { clockName, count, list, title } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { BoardRow, Events, GameInfo, Standing, TournamentRow } from "../protocol.d.ts" */

/** A longer medley is only counted in a title. */
const MAX_TITLED_GAMES = 3;

/** @type {Record<string, string | undefined>} */
const ENDINGS = {
  by_maker: "It was ended early.",
  too_few_players: "Fewer than two entrants were left.",
  no_pairing: "In another round, some players would have met again.",
  expired: "It waited a week for its maker.",
};
/** @type {Record<string, string | undefined>} */
const RESULTS = {
  "1-0": "1–0",
  "0-1": "0–1",
  "1/2": "½–½",
  "+-": "1–0 F",
  "-+": "0–1 F",
  "--": "0–0 F",
};

/**
 * @param {GameInfo[]} catalogue
 * @param {TournamentRow} row
 * @returns {string} "Kalah and Oware Swiss".
 */
export function tournamentTitle(catalogue, { games, system }) {
  const titles = [...new Set(games.map((game) => title(catalogue, game)))];
  const what = titles.length > MAX_TITLED_GAMES ? `${titles.length}-game medley` : list(titles);
  return `${what} ${system === "swiss" ? "Swiss" : "round robin"}`;
}

/**
 * @param {GameInfo[]} catalogue
 * @param {string} game
 * @returns {string} "Kalah (seeds 6)".
 */
export function titleWithOptions(catalogue, game) {
  const options = game.split(":")[1]?.replace(/[_=]/g, " ").replaceAll(",", ", ");
  return title(catalogue, game) + (options ? ` (${options})` : "");
}

/**
 * @param {TournamentRow} row
 * @returns {string}
 */
export function tournamentDetails({ clock, rated, entrants }) {
  return [clockName(clock), rated && "rated", count(entrants, "entrant")]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {TournamentRow} row
 * @returns {string}
 */
export function progress({ status, round, rounds }) {
  return { open: "Open", running: `Round ${round} of ${rounds}`, finished: "Finished" }[status];
}

/**
 * What happens next, or why nothing does.
 * @param {Events["tournament"]} tournament
 * @param {Events["standings"]} standings
 * @returns {{ headline: Child[], text: Child[] }} A countdown may follow the headline.
 */
export function outlook(tournament, { players, boards }) {
  const { status, round, rounds, held, maker, ending } = tournament;
  if (status === "open")
    return {
      headline: ["Open for entries"],
      text: ["It begins when ", person(maker), " starts it."],
    };
  if (status === "finished")
    return {
      headline: winners(players, round),
      text: ["The tournament is over. ", ENDINGS[ending ?? ""]],
    };
  if (tournament.next_round_ms !== null)
    return { headline: [`Round ${round + 1} of ${rounds} begins in `], text: [] };
  const running = boards.filter(({ result }) => !result).length;
  const hold = [`Round ${round + 1} is on hold until `, person(maker), " releases it."];
  if (held && !running && round < rounds)
    return { headline: [`Round ${round} of ${rounds} is over`], text: hold };
  const next =
    round >= rounds
      ? ["It is the last round."]
      : held
        ? hold
        : [`Round ${round + 1} follows when all have ended.`];
  return {
    headline: [progress(tournament)],
    text: [`${count(running, "game")} in play. `, ...next],
  };
}

/**
 * @param {Standing[]} players
 * @param {number} round
 * @returns {Child[]}
 */
function winners(players, round) {
  const best = players.filter(({ rank }) => rank === 1);
  if (!round || !best.length) return ["Called off"];
  return best.length === 1 ? [person(best[0].name), " wins"] : [`${best.length} share first place`];
}

/**
 * @param {GameInfo[]} catalogue
 * @param {Events["pairing"]} pairing
 * @returns {Child[]}
 */
export function pairingText(catalogue, pairing) {
  const { round, rounds, kind, game, side, board, grace_ms: grace } = pairing;
  const [opening, opponent] = [
    `Round ${round} of ${rounds}: `,
    person(pairing.opponent ?? "", pairing.rating),
  ];
  if (kind === "bye") return [opening, "you have the bye, which is worth a point."];
  if (kind === "rest") return [opening, "you rest in this round."];
  if (kind === "forfeit") return [opening, opponent, " has withdrawn, so you get the point."];
  return [
    opening,
    `you play ${side ? `${side} in ` : ""}${title(catalogue, game)} against `,
    opponent,
    `, on board ${board}.`,
    grace !== null && ` Make your first move within ${duration(grace)}.`,
  ];
}

/**
 * @param {number} milliseconds
 * @returns {string}
 */
export function duration(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  return seconds && seconds % 60 === 0 ? count(seconds / 60, "minute") : count(seconds, "second");
}

/**
 * @param {number} points
 * @returns {string} "2½". A tie-break may have quarters.
 */
export function pointsText(points) {
  const [whole, part] = [Math.floor(points), ["", "¼", "½", "¾"][(points % 1) * 4]];
  return part === undefined ? String(points) : `${whole || !part ? whole : ""}${part}`;
}

/**
 * @param {BoardRow} board
 * @returns {string} Empty while its game runs.
 */
export function boardResult({ result }) {
  return RESULTS[result ?? ""] ?? result ?? "";
}
