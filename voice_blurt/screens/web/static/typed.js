// In a typed game, the line that the terminal would take: a seat's number and its words.

import { classes, html } from "./dom.js";

const LONGEST = 1000; // characters, as in keyboard.py

// With phones, each player types on their own.
export const takesLines = ({ view, setup, join }) =>
  Boolean(setup?.typed) && !join && !["lobby", "over"].includes(view.stage);

// Each seat shows its number, where at one microphone it shows its key.
export const numbered = (view) => ({ ...view, seats: view.seats.map((seat) => ({ ...seat, key: `${seat.seat}` })) });

export function typedLine(view, send) {
  const onsubmit = (event) => {
    event.preventDefault();
    const line = event.target.elements.line.value.trim();
    if (line) send({ type: line });
    event.target.reset();
  };
  const secret = view.game === "bleff";
  const field = html("input", {
    name: "line",
    class: classes(secret && "secret"),
    maxlength: LONGEST,
    placeholder: `Type, as in: ${view.game === "solo" ? 1 : 2} ${secret ? "a small hat" : "house"}`,
    "aria-label": "A seat's number and its words",
    autocomplete: "off",
    spellcheck: "false",
  });
  return html("form", { onsubmit }, field);
}

// A line starts with a number, so a digit begins one wherever the focus is.
export function beginLinesAnywhere(box) {
  addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    if (/^[1-9]$/.test(key) && !(ctrlKey || metaKey || altKey)) box.querySelector("input")?.focus();
  });
}
