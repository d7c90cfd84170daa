// A list of what was said, and a field to say more. The lobby and the table each have one.

import { form, h, redraw } from "./dom.js";
import { report } from "./notices.js";

/** @import { Client } from "./client.js" */
/** @import { Child } from "./dom.js" */

/** In any script, this many characters fit a line of the protocol. */
const MAX_CHARACTERS = 300;

/**
 * A list that scrolls to its newest item, unless the user has scrolled up.
 * @param {string} label
 * @returns {{ node: HTMLElement, draw: (data: unknown, build: () => Child[]) => void }}
 */
export function feed(label) {
  const node = h("div", { class: "feed", role: "group", "aria-label": label, tabindex: 0 });
  return {
    node,
    draw(data, build) {
      const isAtEnd = node.scrollHeight - node.scrollTop - node.clientHeight < 40;
      redraw(node, data, build);
      if (isAtEnd) node.scrollTop = node.scrollHeight;
    },
  };
}

/**
 * @param {Client} client
 * @param {string} title
 * @returns {{ node: HTMLElement, input: HTMLInputElement, draw: (lines: { from: string, text: string, seat?: number | null }[]) => void }}
 */
export function chatPanel(client, title) {
  const said = feed(`${title} so far`);
  const input = h("input", {
    "aria-label": "Message",
    maxlength: MAX_CHARACTERS,
    autocomplete: "off",
    enterkeyhint: "send",
    placeholder: "Say something",
  });
  const send = () => {
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    client.connection.run(`say ${text}`).catch((error) => {
      input.value ||= text;
      report(error);
    });
  };
  return {
    node: h(
      "section",
      "card chat",
      h("h2", "", title),
      said.node,
      form("inline", send, input, h("button", "button", "Send")),
    ),
    input,
    draw: (lines) =>
      said.draw(lines, () => [
        !lines.length && h("p", "faint", "Nothing has been said yet."),
        ...lines.map(({ from, text, seat }) =>
          h(
            "p",
            "",
            h("bdi", "speaker", from, seat === null && " (watching)"),
            " ",
            h("bdi", "", text),
          ),
        ),
      ]),
  };
}
