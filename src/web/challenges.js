// Challenging someone, and being challenged.

import { button, checkbox, delayed, field, h, link, select } from "./dom.js";
import { person } from "./names.js";
import { dialogButton, openDialog, report } from "./notices.js";
import { chosenTerms, enter, tableWords, whyUnrated } from "./play.js";
import { profileRoute } from "./routes.js";
import { clockName, details, title } from "./words.js";

/** @import { Client } from "./client.js" */
/** @import { Events, Person } from "./protocol.d.ts" */

const SLOW_CLOCKS = ["1d", "3d", "7d", "14d"];

/**
 * @param {Client} client
 * @param {Person} person Their status is `away` if they are not connected.
 */
export function openPerson(client, { name, status, account }) {
  const terms = chosenTerms(client);
  const isAway = status === "away";
  const mayRate = account && !whyUnrated(client, terms.game);
  if (!mayRate) terms.rated = undefined;
  if (isAway && !SLOW_CLOCKS.includes(terms.clock ?? "")) terms.clock = "3d";
  const summary = h("small", "", details(terms));
  /** @param {Partial<typeof terms>} changes */
  const change = (changes) => (summary.textContent = details(Object.assign(terms, changes)));
  const clocks = select(
    SLOW_CLOCKS.map((clock) => [clock, clockName(clock)]),
    terms.clock ?? "",
    (clock) => change({ clock }),
  );
  const verb = client.mutes.muted?.includes(name) ? "Unmute" : "Mute";
  const send = () =>
    enter(client, `challenge ${name} ${tableWords(client, "challenge", "", terms)}`);
  openDialog(
    name,
    h("p", "", `Challenge them to ${title(client.games, terms.game)}?`, summary),
    isAway && field("They are away, so it is a slow game", clocks),
    mayRate &&
      checkbox("Rated", Boolean(terms.rated), (isOn) => change({ rated: isOn || undefined })),
    h(
      "div",
      "buttons",
      !isAway && dialogButton(verb, () => client.connection.run(`${verb} ${name}`).catch(report)),
      account && !isAway && dialogButton("Profile", () => (location.hash = profileRoute(name))),
      link("Another game", "games"),
      dialogButton("Challenge", send, "primary"),
    ),
  );
}

/**
 * @param {Client} client
 * @param {Omit<Events["challenge"], "event">} challenge
 * @param {string} kind
 * @param {() => void} [onAnswer]
 * @returns {HTMLElement}
 */
export function challengeNotice(client, challenge, kind, onAnswer) {
  const { from, side, ratings } = challenge;
  const sides = side && (side === "random" ? " · sides by lot" : ` · they play ${side}`);
  const decline = () => client.connection.run(`decline ${from}`).catch(report).then(onAnswer);
  const accept = () => enter(client, `accept ${from}`).then(onAnswer);
  return h(
    "div",
    kind,
    h(
      "p",
      "",
      person(from, ratings?.[0]),
      ` challenges you to ${title(client.games, challenge.game)}`,
      h("small", "", details(challenge), sides),
    ),
    h("div", "buttons", button("Decline", decline), delayed(button("Accept", accept, "primary"))),
  );
}
