// Buttons that rest for a moment after a tap, and after their question changes. The game moves on faster than a
// finger, so the second half of a double tap would otherwise land on the next question's button.

import { html } from "./dom.js";

const AFTER_A_TAP_MS = 700;
const AFTER_A_CHANGE_MS = 400;

let until = 0;
let timer = null;

function rest(ms) {
  until = Math.max(until, performance.now() + ms);
  clearTimeout(timer);
  timer = setTimeout(() => mark((timer = null)), until - performance.now());
  mark();
}

function mark() {
  for (const node of document.querySelectorAll("[data-steady]")) node.setAttribute("aria-disabled", timer !== null);
}

// `before` and `after` each have a `question` and its `options`.
export function followQuestion(before, after) {
  if (before.question !== after.question && before.options.length) rest(AFTER_A_CHANGE_MS);
}

export const restAfterATap = () => rest(AFTER_A_TAP_MS);

// A double click counts once, on any control: by its second half, something else may have moved under the pointer.
export function ignoreSecondClicks() {
  const ignore = (event) => {
    if (event.detail < 2 || !event.target.closest("button, select, dialog") || event.target.matches("input")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"]) addEventListener(type, ignore, { capture: true });
}

// For a key as well as a button.
export function steadily(action) {
  if (timer !== null) return;
  restAfterATap();
  action();
}

export function steadyButton(label, action, attributes = {}) {
  const onclick = () => steadily(action);
  const steady = { "data-steady": true, "aria-disabled": String(timer !== null) };
  return html("button", { type: "button", onclick, ...steady, ...attributes }, label);
}
