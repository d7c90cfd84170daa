// Ways to take something out of the page: a link to copy or scan, and a file to download.

import { button, h, svg } from "./dom.js";
import { announce, report } from "./notices.js";

/** @import { Client } from "./client.js" */

const QR_MARGIN = 4;

/**
 * The address that this browser used is known to work, unless it is only for this machine.
 * @param {Client} client
 * @param {string} route
 * @returns {string}
 */
export function linkTo({ hello }, route) {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const page = hello?.url ?? (isLocal ? hello?.page : null) ?? location.origin + location.pathname;
  return `${page}#${route}`;
}

/**
 * @param {Client} client
 * @param {string} url
 * @returns {HTMLElement}
 */
export function sharePanel(client, url) {
  const input = h("input", {
    value: url,
    readonly: true,
    "aria-label": "Link",
    onfocus: () => input.select(),
  });
  const copy = button(
    "Copy link",
    async () => {
      input.select();
      // Plain http has no clipboard object.
      const isCopied = await (navigator.clipboard?.writeText(url).then(
        () => true,
        () => false,
      ) ?? document.execCommand("copy"));
      copy.textContent = isCopied ? "Copied" : "Copy it by hand";
      announce(copy.textContent);
    },
    "primary",
  );
  const share =
    "share" in navigator && button("Share…", () => navigator.share({ url }).catch(() => {}));
  const buttons = h("div", "buttons", copy, share);
  return h("div", "share", qrCode(client, url), h("div", "stack", input, buttons));
}

/**
 * @param {Client} client
 * @param {string} url
 * @returns {HTMLElement}
 */
export function qrCode(client, url) {
  const code = h("div", { class: "qr", role: "img", "aria-label": "The link as a QR code" });
  client.connection.query("qr", url).then(
    ({ rows }) => code.append(drawQr(rows)),
    () => code.remove(),
  );
  return code;
}

/**
 * @param {string[]} rows
 * @returns {SVGElement}
 */
function drawQr(rows) {
  const modules = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QR_MARGIN;
  return svg(modules.join(""), `${-QR_MARGIN} ${-QR_MARGIN} ${size} ${size}`);
}

/**
 * @param {Client} client
 * @param {string} id
 */
export function downloadRecord(client, id) {
  client.connection
    .query("record", id)
    .then(({ text }) => download(`mancala-${id}.txt`, text), report);
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} [type]
 */
export function download(name, text, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
