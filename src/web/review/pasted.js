// A record from elsewhere. The server reads it, and forgets it with the connection.

import { field, h, link, select } from "../dom.js";

/** @import { Events } from "../protocol.d.ts" */
/**
 * @typedef {object} Source
 * @property {Uint8Array} bytes
 * @property {string} fileName
 * @property {string} game Empty if the record should tell.
 * @property {number} number Which game of a collection, from 1.
 */

/** The id of its game. */
export const PASTED = "pasted";
/** The server's limit. A larger file is not even read. */
export const MAX_BYTES = 256 << 10;
/** In base64, this many stay within the protocol's longest line. */
const LINE_BYTES = 720;

/** @type {{ source: Source, read: Events["pasted"] } | null} */
export let pasted = null;

/**
 * @param {import("../client.js").Client} client
 * @param {Source} source
 */
export async function paste({ connection }, source) {
  const { bytes, fileName, game, number } = source;
  const lines = Array.from({ length: Math.ceil(bytes.length / LINE_BYTES) }, (_, index) =>
    btoa(String.fromCharCode(...bytes.subarray(index * LINE_BYTES, (index + 1) * LINE_BYTES))),
  );
  const [ending = ""] = /\.[a-z]{1,8}$/i.exec(fileName) ?? [];
  try {
    const read = await connection.paste(
      `base64 ${number} ${ending && `file${ending}`} ${game}`,
      lines,
    );
    pasted = { source, read: { ...read, fault: read.fault && forPage(read.fault) } };
  } catch (cause) {
    throw new Error(forPage(cause instanceof Error ? cause.message : String(cause)), { cause });
  }
}

/**
 * The page drops sentences that quote a command, but these quote the record.
 * @param {string} message
 * @returns {string}
 */
function forPage(message) {
  return message
    .replace("Name it with 'paste GAME'", "Choose the game when you open it")
    .replace(/(^|\s)'(\S+)'/g, "$1“$2”");
}

/**
 * @param {number} number Of the game that is shown.
 * @param {string | null} fault
 * @returns {HTMLElement[]} What is said beside a pasted game, and the ways to another.
 */
export function pastedNotes(number, fault) {
  const games = pasted?.read.games ?? 1;
  /** @type {[string, string][]} */
  const numbers = Array.from({ length: games }, (_, at) => [`${at + 1}`, `${at + 1} of ${games}`]);
  const chooser = select(
    numbers,
    `${number}`,
    (chosen) => (location.hash = `replay/${PASTED}-${chosen}`),
  );
  return [
    ...(fault ? [h("p", "problem", `The rest could not be read: ${fault}`)] : []),
    games > 1 ? field("Game in the file", chooser) : link("Open another record", "open"),
  ];
}
