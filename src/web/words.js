// Terms, times and results as people read them.

/** @import { GameInfo, Listing, Rating, Terms } from "./protocol.d.ts" */

export const EPHEMERAL =
  "This server keeps the club in memory only, so it is all lost when the server stops.";

/**
 * @param {number} number
 * @param {string} noun
 * @returns {string}
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {string[]} items
 * @returns {string}
 */
export function list(items) {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {GameInfo[]} games
 * @param {string} game A name with any options.
 * @returns {GameInfo | undefined}
 */
export function findGame(games, game) {
  return games.find(({ name }) => name === game.split(":")[0]);
}

/**
 * @param {GameInfo[]} games
 * @param {string} game
 * @returns {string}
 */
export function title(games, game) {
  return findGame(games, game)?.title ?? game;
}

/**
 * @param {string} clock
 * @returns {string}
 */
export function clockName(clock) {
  if (!clock) return "No clock";
  if (clock.endsWith("d")) return `${count(parseInt(clock), "day")} a move`;
  const [minutes, seconds] = clock.split("+");
  return Number(seconds) ? `${minutes} min + ${seconds} s` : `${minutes} min`;
}

/**
 * @param {Terms} terms
 * @returns {string} All but the game's title: "seeds 6 · 5 min + 3 s".
 */
export function details({ game, clock, days, serious, rated, position }) {
  const options = game.split(":")[1]?.replace(/[_=]/g, " ").split(",") ?? [];
  const words = [rated ? "rated" : serious && "no hints or undo", position && "set position"];
  return [clockName(days ? `${days}d` : (clock ?? "")), ...options, ...words]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {string} verb
 * @param {Terms} terms
 * @returns {string} The command that asks for a queue's terms.
 */
export function termsCommand(verb, { game, clock, days, serious, rated }) {
  const words = [verb, game, days ? `${days}d` : clock, rated ? "rated" : serious && "serious"];
  return words.filter(Boolean).join(" ");
}

/**
 * @param {Rating} rating
 * @returns {string} "1662?" while it is provisional.
 */
export function ratingText({ rating, provisional }) {
  return `${rating}${provisional ? "?" : ""}`;
}

/**
 * @param {Rating & { change: number }} rating
 * @returns {string} "1662? (+162)".
 */
export function ratingChange(rating) {
  return `${ratingText(rating)} (${rating.change < 0 ? "−" : "+"}${Math.abs(rating.change)})`;
}

/**
 * @param {number} milliseconds
 * @returns {string}
 */
export function clockFace(milliseconds) {
  if (milliseconds < 10_000) return (Math.floor(milliseconds / 100) / 10).toFixed(1);
  const seconds = Math.floor(milliseconds / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours
    ? `${hours}h ${minutes % 60}m`
    : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {Pick<Listing, "players" | "winners">} game
 * @param {number | null} reader
 * @returns {string}
 */
function verdict({ players, winners }, reader) {
  if (!winners) return "Called off";
  if (!winners.length) return "A draw";
  return `${list(winners.map((seat) => (seat === reader ? "You" : players[seat])))} won`;
}

/**
 * @param {Listing} game
 * @param {number | null} reader
 * @returns {string} "Ann won, 30–18".
 */
export function result(game, reader) {
  const { reason = "", score = [], winners } = game;
  const points =
    score.length === 2 ? `, ${(winners?.[0] === 1 ? [...score].reverse() : score).join("–")}` : "";
  /** @type {Record<string, string>} */
  const how = {
    resigned: " by resignation",
    timeout: " on time",
    abandoned: " by forfeit",
    rules: points,
  };
  return reason === "abandoned" && !winners?.length
    ? "Abandoned"
    : verdict(game, reader) + (how[reason] ?? "");
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function complaint(error) {
  return withoutCommands(error instanceof Error ? error.message : String(error));
}

/**
 * @param {string} message
 * @returns {string} Without the sentences that name a command to type.
 */
export function withoutCommands(message) {
  const sentences = message.replace(/([.?]) (?=[A-Z'])/g, "$1\n").split("\n");
  return (
    sentences.filter((sentence) => !/(^|\s)'[a-z]|\b[Tt]ype: /.test(sentence)).join(" ") || message
  );
}
