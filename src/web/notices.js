// Tells the user things: aloud, in a passing note, or in a dialog.

import { button, byId, delayed, h, present } from "./dom.js";
import { icon } from "./icons.js";
import { complaint } from "./words.js";

/** @import { Child } from "./dom.js" */

const TOAST_TIME = 5000;
const MAX_TOASTS = 3;
const MAX_ANNOUNCEMENTS = 20;

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

/**
 * For a screen reader. Each text is a new node, so a repeated one is spoken too.
 * @param {string} text
 */
export function announce(text) {
  // An open dialog silences the rest of the page.
  const region = byId(dialog.open ? "dialog-announcer" : "announcer");
  region.append(h("p", "", text));
  if (region.childElementCount > MAX_ANNOUNCEMENTS) region.firstElementChild?.remove();
}

/** @param {...(Child | Child[])} text */
export function toast(...text) {
  const [toasts, node] = [byId("toasts"), h("p", "notice", h("span", "", ...text))];
  toasts.append(node);
  if (toasts.childElementCount > MAX_TOASTS) toasts.firstElementChild?.remove();
  setTimeout(() => node.remove(), TOAST_TIME);
  announce(node.textContent ?? "");
}

/** @param {unknown} error */
export function report(error) {
  toast(complaint(error));
}

/**
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function openDialog(title, ...content) {
  const close = button([icon("close"), h("span", "unseen", "Close")], closeDialog, "quiet round");
  const heading = h("div", "dialog-heading", h("h2", { id: "dialog-title" }, title), close);
  dialog.close();
  byId("dialog-body").replaceChildren(heading, ...present(content.flat()));
  byId("dialog-announcer").replaceChildren();
  dialog.showModal();
}

export function closeDialog() {
  dialog.close();
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [kind]
 * @returns {HTMLButtonElement} A button that closes the dialog first.
 */
export function dialogButton(label, action, kind) {
  const press = () => {
    closeDialog();
    action();
  };
  return button(label, press, kind);
}

/**
 * @param {string} question
 * @param {Child | Child[]} explanation
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [kind]
 */
export function confirmFirst(question, explanation, label, action, kind = "danger") {
  const buttons = [button("Cancel", closeDialog), delayed(dialogButton(label, action, kind))];
  openDialog(question, h("p", "", explanation), h("div", "buttons", buttons));
}
