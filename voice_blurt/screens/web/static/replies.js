// Sends a phone's taps in order, and keeps the latest answer: the host's reply, a refusal, or none from the game.

const LINGER_MS = 5000; // that an answer outlasts its question, counted from when it came

let queue = Promise.resolve();
let answer = null; // { text, pending, refused, lost, question, at }

// One at a time, so that an older copy of a draft never overtakes the finished text.
export function inOrder(request) {
  const result = queue.then(request);
  queue = result.catch(() => {});
  return result;
}

const note = (state, more) => (answer = { question: state.question, at: performance.now(), ...more });

// Resolves to whether the game took it.
export async function send(link, state, text, { question = state.question, button } = {}) {
  note(state, { text: "Sending…", pending: true });
  try {
    await inOrder(() => link.ask("/say", { text, question, button }));
    return true;
  } catch (error) {
    note(state, { text: error.message, refused: true, lost: !error.status });
    return false;
  }
}

// "Your definition is in" is not true of a change to it. A refusal stays, as it says what to change.
export function forgetTaken() {
  if (!answer?.refused) answer = null;
}

export const newReply = (before, state) =>
  before && state.private.reply?.name !== before.private.reply?.name && state.private.reply;

export function followReplies(before, state) {
  if (state.private.news?.name !== before?.private.news?.name) answer = null;
  if (newReply(before, state)) note(state, state.private.reply);
  else if (answer?.lost) note(state, { text: "Back in touch. If that did not arrive, try again.", question: null });
}

export const latestAnswer = (state) =>
  answer && (answer.question === state.question || performance.now() - answer.at < LINGER_MS) ? answer : null;
