// The forms and fields that several screens have.

import { field, form, h, select } from "./dom.js";
import { clockName, complaint } from "./words.js";

/** @import { Child } from "./dom.js" */

export const USUAL_CLOCK = "10+5";
const CLOCKS = ["1+2", "3+2", "5+3", USUAL_CLOCK, "15+10", "30+20", "1d", "3d", "7d", "14d"];
const PASSWORD_RULE = "A password is one word of 8 to 128 characters, with no blanks.";
/** The server would split a line at these, or drop them. */
const BLANK = /[\s\p{Cc}]/u;

/**
 * A form that is sent once at a time, and shows what `submit` throws.
 * @param {string} label That of its button.
 * @param {() => Promise<unknown>} submit
 * @param {Child[]} fields
 * @param {string} [kind] That of its button.
 * @returns {HTMLFormElement}
 */
export function commandForm(label, submit, fields, kind = "primary") {
  const problem = h("p", { class: "problem", role: "alert" });
  let isBusy = false;
  const send = async () => {
    if (isBusy) return;
    [isBusy, problem.textContent] = [true, ""];
    await submit().catch((error) => (problem.textContent = complaint(error)));
    isBusy = false;
  };
  return form("stack", send, fields, problem, h("button", `button ${kind}`, label));
}

/**
 * Takes a code, or a whole link, to the screen that shows it.
 * @param {string} label
 * @param {string} page
 * @returns {HTMLFormElement}
 */
export function codeForm(label, page) {
  const code = h("input", {
    "aria-label": label,
    placeholder: label,
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
  });
  const find = () => (location.hash = `${page}/${code.value.split("/").pop()?.replace(/\W/g, "")}`);
  return form("inline", find, code, h("button", "button", "Find"));
}

/**
 * It has no `name`, so no browser can put it into an address.
 * @param {"current-password" | "new-password" | "off"} autocomplete
 * @returns {HTMLInputElement}
 */
export function secretInput(autocomplete) {
  return h("input", { type: "password", required: true, autocomplete });
}

/**
 * @param {HTMLInputElement} input
 * @returns {string} Its password. Throws if that can be none.
 */
export function passwordIn(input) {
  const { length } = [...input.value.normalize()];
  if (length < 8 || length > 128 || BLANK.test(input.value)) refuse(input, PASSWORD_RULE);
  return input.value;
}

/**
 * @param {HTMLInputElement} input
 * @returns {string} Its account's name. Throws if that can be none.
 */
export function accountNameIn(input) {
  const name = input.value.trim();
  if (!name || BLANK.test(name)) refuse(input, "An account’s name is one word, with no blanks.");
  return name;
}

/**
 * @param {string} label
 * @returns {{ nodes: Child[], read: () => string }} `read` throws unless both hold one password.
 */
export function newPasswordFields(label) {
  const [first, second] = [secretInput("new-password"), secretInput("new-password")];
  const read = () => {
    const password = passwordIn(first);
    if (second.value !== password)
      refuse(second, "The two passwords differ. Type the same in both.");
    return password;
  };
  const rule = h("small", "", "One word of 8 to 128 characters.");
  return {
    nodes: [h("div", "", field(label, first), rule), field("The same again", second)],
    read,
  };
}

/**
 * @param {string} advice
 * @returns {Child}
 */
export function plainHttpWarning(advice) {
  const isPlain = location.protocol !== "https:";
  return isPlain && h("p", "note", `This connection is not encrypted. ${advice}`);
}

/**
 * @param {string} saved
 * @param {boolean} isOptional
 * @param {(clock: string) => void} change
 * @returns {{ node: HTMLElement, choose: (clock: string) => void }}
 */
export function clockField(saved, isOptional, change) {
  const clocks = isOptional ? ["", ...CLOCKS] : CLOCKS;
  const isListed = clocks.includes(saved);
  const typed = () => other.value.replace(/\s/g, "");
  const other = h("input", {
    value: isListed ? "20+5" : saved,
    maxlength: 12,
    oninput: () => change(typed()),
  });
  const otherField = field("Minutes+seconds, or days as 5d", other);
  otherField.hidden = isListed;
  /** @param {string} clock */
  const choose = (clock) => {
    [listed.value, otherField.hidden] = [clock, clock !== "other"];
    change(clock === "other" ? typed() : clock);
  };
  const options = clocks.map(
    (clock) => /** @type {[string, string]} */ ([clock, clockName(clock)]),
  );
  const listed = select([...options, ["other", "Another…"]], isListed ? saved : "other", choose);
  return { node: h("div", "stack", field("Clock", listed), otherField), choose };
}

/**
 * @param {HTMLInputElement} input
 * @param {string} message
 * @returns {never}
 */
function refuse(input, message) {
  input.focus();
  throw new Error(message);
}
