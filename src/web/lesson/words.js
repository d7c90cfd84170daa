// What the box under a lesson's board says.

/** @import { Events } from "../protocol.d.ts" */
/** @import { Attempt } from "./attempt.js" */
/** @typedef {{ headline: string, texts: string[], task: string }} Advice */

/**
 * @param {Events["lesson"]} lesson
 * @param {Attempt} attempt
 * @returns {Advice}
 */
export function advice({ cause, comment, answer, task, closing, played }, attempt) {
  const [why, replies] = [comment ?? "", played.slice(1).map(({ text }) => text)];
  if (attempt.showsMistake) return { headline: "Not that one", texts: [why, ...replies], task: "" };
  if (closing) {
    const headline =
      cause === "right" ? "Right. That was the last lesson" : "That was the last lesson";
    return { headline, texts: [why, closing].filter(Boolean), task: "" };
  }
  if (cause === "right") return { headline: "Right", texts: [why, ...replies], task: task ?? "" };
  const hint = answer ? `Hint: play ${answer}.` : `Hint: ${why}`;
  return { headline: "", texts: cause === "hint" ? [hint] : [], task: task ?? "" };
}
