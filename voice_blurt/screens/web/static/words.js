// The row under the seats: the pause, the host's caption, a notice, and the way in for a late guest.

import { button, html, patch } from "./dom.js";
import { shorten } from "./names.js";

const NOTICE_PAGE_MS = 7000; // for two lines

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

let turning = { text: "", timer: null, turns: 0 };

// A notice that is too long for the row turns its pages, round and round, so that it covers nothing.
export function showNotice(box, text) {
  patch(box, text && html("span", {}, text));
  if (text !== turning.text) {
    clearInterval(turning.timer);
    turning = { text, turns: 0, timer: text && setInterval(() => showPage(box, ++turning.turns), NOTICE_PAGE_MS) };
  }
  showPage(box, turning.turns);
}

function showPage(box, turns) {
  const lines = box.firstChild;
  if (!lines) return;
  const { height } = lines.getBoundingClientRect();
  const pages = Math.ceil(lines.scrollHeight / height - 0.25);
  box.dataset.page = pages > 1 ? `${(turns % pages) + 1}/${pages}` : "";
  lines.scrollTop = height * (turns % pages);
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
