// The row under the seats: the pause, the host's caption, a notice, and the way in for a late guest.

import { button, html } from "./dom.js";
import { shorten } from "./names.js";

export const LONG_NOTICE = 100; // characters, past which it cannot share the row

export const caption = (view) => view.caption && html("span", {}, shorten(view.caption, view.seats));

// A caption that is too long for the row turns its pages as the host says it.
export function followVoice(box, { caption_said: said }) {
  const text = box.firstChild?.firstChild;
  if (!text) return;
  const letter = new Range();
  const at = Math.min(Math.floor(said * text.length), text.length - 1);
  letter.setStart(text, at);
  letter.setEnd(text, at + 1);
  const { top, height } = letter.getClientRects()[0] ?? {};
  if (!height) return;
  const page = box.getBoundingClientRect().height;
  box.scrollTop = page * Math.floor((top + height / 2 - box.firstChild.getBoundingClientRect().top) / page);
}

export const paused = (view, say) => [
  html("b", {}, "Paused"),
  view.commands.includes("carry on") &&
    button("Carry on", () => say("carry on"), { "aria-hidden": "true", tabindex: -1 }),
];

// So that a late guest needs nobody's help.
export function wayIn({ view, join }) {
  if (!join || ["lobby", "seating"].includes(view.stage)) return null;
  const { origin, searchParams } = new URL(join.url);
  const code = html("b", {}, searchParams.get("code"));
  return [html("span", {}, `Join: ${origin}`), " ", html("span", {}, "with the code ", code)];
}
