// What is being typed. The browser keeps it through a pause, a reload and a restart of the game. The host gets a
// copy of a definition, to use if the time runs out.

import { inOrder, newReply } from "./replies.js";
import { browser } from "./storage.js";

const SHARE_MS = 250; // between copies: see `drafts` in limits.py
const AFTER_DEFINING = ["choices", "vote", "reveal", "over"];

let state;
let sent = false; // and the host has yet to take or refuse it
let sharing = false;

// A definition is for its word, however often that is asked. A guess is for one reading.
const subject = () => `${state.name}\n${state.game === "bleff" ? state.word : state.question}\n`;

// Null where nothing has been typed for this question.
function typed() {
  const kept = browser.get("draft");
  return kept?.startsWith(subject()) ? kept.slice(subject().length) : null;
}

export const text = () => typed() ?? (state.private.unsent || state.private.draft || "");

export function type(words) {
  sent = false;
  browser.set("draft", words === null ? null : subject() + words);
}

// It stays in the box until the host has taken it, as a refused one will need correcting.
export async function submit(say) {
  sent = true;
  if (!(await say(text()))) sent = false;
}

export function followDraft(before, next) {
  state = next;
  const reply = newReply(before, state);
  if (AFTER_DEFINING.includes(state.stage) || (sent && reply && !reply.refused)) type(null);
  if (reply || state.question !== before?.question) sent = false;
}

export async function share(link) {
  const unshared = () =>
    state.game === "bleff" && state.private.draft !== null && !sent && ![null, state.private.unsent].includes(typed());
  if (sharing) return;
  sharing = true;
  for (let shared = null; unshared() && typed() !== shared; await new Promise((wake) => setTimeout(wake, SHARE_MS))) {
    const copy = { text: (shared = typed()), question: state.question };
    await inOrder(() => link.ask("/draft", copy)).catch(() => {}); // The next state shows whether it arrived.
  }
  sharing = false;
}
