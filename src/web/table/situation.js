// What a player or spectator most needs to know just now, and what they can answer.

import { capitalised, list, ratingChange, result, termsCommand } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { Choice, Events } from "../protocol.d.ts" */
/** @typedef {{ label: string, kind?: string, command?: string, warning?: string, route?: string, choice?: Choice }} Answer */
/**
 * @typedef {object} Situation
 * @property {string} headline
 * @property {string} text
 * @property {Answer[]} [answers]
 * @property {boolean} [isCall] Whether others are waiting for the reader.
 */

/** @type {Record<string, string | undefined>} */
const OFFERS = {
  draw: "offers a draw",
  undo: "asks to take back a move",
  pause: "asks for a pause",
  rematch: "wants a rematch",
};

/**
 * @param {Game} game
 * @param {Choice[]} listed The moves that need a button.
 * @param {boolean} isOnline
 * @returns {Situation}
 */
export function situation(game, listed, isOnline) {
  if (!isOnline) {
    return {
      headline: "Not connected",
      text: "Your moves are saved. The game goes on here when the connection is back.",
    };
  }
  const offer = incomingOffer(game);
  if (game.over) return ending(game, game.over, offer);
  // A move makes an offer lapse, so the moves stay in reach beside it.
  if (offer) return { ...offer, answers: [...(offer.answers ?? []), ...listed.map(moveButton)] };
  if (!game.isSaving) {
    return {
      headline: "One moment",
      text: "The server cannot save moves just now, so the clocks are stopped.",
    };
  }
  return game.awaited ? pause(game, game.awaited) : play(game, listed);
}

/**
 * @param {Game} game
 * @returns {Situation | null}
 */
function incomingOffer({ offers, start: { seat, players }, isAsked, state }) {
  const offer = seat !== null && [...offers].find(([, agreed]) => !agreed.includes(seat));
  if (!offer) return null;
  const [kind, [proposer]] = offer;
  return {
    headline: `${players[proposer]} ${OFFERS[kind] ?? `offers: ${kind}`}`,
    text: isAsked ? (state?.question ?? "It is your move, too.") : "",
    answers: [
      { label: "Decline", command: "decline" },
      { label: "Accept", kind: "primary", command: kind },
    ],
    isCall: true,
  };
}

/**
 * @param {Game} game
 * @param {Events["over"]} over
 * @param {Situation | null} offer
 * @returns {Situation}
 */
function ending(game, over, offer) {
  const { start, away, offers } = game;
  const headline = result({ ...start, ...over }, start.seat);
  /** @type {Answer[]} */
  const answers = over.winners ? [{ label: "Review", route: `replay/${start.id}` }] : [];
  const own = start.seat !== null && game.newRatings?.[start.seat];
  const rating = own ? `Your rating is now ${ratingChange(own)}. ` : "";
  if (start.tournament) {
    answers.push({ label: "Standings", kind: "primary", route: `tournament/${start.tournament}` });
    return { headline, text: rating, answers };
  }
  if (offer)
    return {
      ...offer,
      headline,
      text: `${rating}${offer.headline}.`,
      answers: [...answers, ...(offer.answers ?? [])],
    };
  answers.unshift({ label: "Lobby", route: "" });
  if (offers.has("rematch"))
    return { headline, text: `${rating}A rematch has been offered.`, answers };
  const isAlone = away.size > 0 || over.reason === "abandoned";
  const again = isAlone
    ? { label: "Invite again", command: `${termsCommand("host", start)} keep` }
    : { label: "Rematch", command: "rematch" };
  if (start.seat !== null) answers.push({ ...again, kind: "primary" });
  if (away.size)
    return { headline, text: `${rating}${names(game, [...away.keys()])} left.`, answers };
  const [, runningScore = ""] = over.text.split("\n");
  return { headline, text: rating + runningScore, answers };
}

/**
 * @param {Game} game
 * @param {number[]} awaited
 * @returns {Situation}
 */
function pause(game, awaited) {
  const isAwaited = awaited.some((seat) => seat === game.start.seat);
  if (game.start.tournament && !isAwaited) {
    const text = "Keep this page open. Whoever does not come in time loses the game.";
    return { headline: `Waiting for ${names(game, awaited)}`, text };
  }
  return {
    headline: "Paused",
    text: `Waiting for ${names(game, awaited)} to resume. You may close this page.`,
    answers: isAwaited ? [{ label: "Resume", kind: "primary", command: "resume" }] : [],
  };
}

/**
 * @param {Game} game
 * @param {Choice[]} listed
 * @returns {Situation}
 */
function play(game, listed) {
  const { state, start } = game;
  const dropped = [...game.away].filter(([, { graceEnd }]) => graceEnd).map(([seat]) => seat);
  /** @type {Answer[]} */
  const answers = listed.map(moveButton);
  if (dropped.length && game.isActive && !listed.length) {
    if (!start.rated && !start.tournament)
      answers.push({ label: "Pause for them", command: "wait" });
    if (game.mayAbort)
      answers.push({
        label: "Call it off",
        command: "abort",
        warning: "The game ends with no result.",
      });
  }
  const text = remark(game, listed, dropped);
  if (game.isAsked) return { headline: "Your move", text, answers, isCall: true };
  if (start.seat !== null && !game.isActive) {
    return {
      headline: "A stand-in plays your seat",
      text: "",
      answers: [{ label: "Lobby", route: "" }],
    };
  }
  const toMove = state?.to_move ?? [];
  return {
    headline: `Waiting for ${toMove.length > 2 ? "the others" : names(game, toMove)}`,
    text,
    answers,
  };
}

/**
 * The most useful thing to say under the headline.
 * @param {Game} game
 * @param {Choice[]} listed
 * @param {number[]} dropped The seats whose grace is running.
 * @returns {string}
 */
function remark(game, listed, dropped) {
  const { state, hint, start, story } = game;
  const [ownOffer] = start.seat === null ? [] : game.offers.keys();
  if (hint) return `Hint: ${hint.move}. ${hint.reason}`;
  if (listed.length) return state?.question ?? "";
  if (dropped.length) return `${names(game, dropped)} lost the connection.`;
  const isFirstMove = game.isAsked && (state?.ply ?? 0) <= (start.seat ?? 0);
  if (start.tournament && !start.days && isFirstMove)
    return `Make your first move soon, or you forfeit. ${game.lastMove}`;
  if (ownOffer) return `Your ${ownOffer} offer is open.`;
  // The last line of the opening says what the aim is.
  return state?.question ?? (game.lastMove || (story[0]?.text.split("\n").pop() ?? ""));
}

/**
 * @param {Choice} choice
 * @param {number} _index
 * @param {Choice[]} all
 * @returns {Answer}
 */
function moveButton(choice, _index, all) {
  const { move, caption, target } = choice;
  const label = target ? caption || `play ${move}` : move;
  return { label: capitalised(label), kind: target && all.length === 1 ? "primary" : "", choice };
}

/**
 * @param {Game} game
 * @param {number[]} seats
 * @returns {string}
 */
function names({ start }, seats) {
  return list(seats.map((seat) => (seat === start.seat ? "you" : start.players[seat])));
}
