// A seated phone: the private place.

import { button, capitalised, classes, html, patch } from "./dom.js";
import { pawn } from "./pawns.js";

const LONGEST = 200;
const RESTING = {
  lobby: "You're in! The game starts from the big screen.",
  seating: "You're in! Waiting for the others.",
  over: "Stay seated for the next game.",
};
const STATUSES = {
  out: "You sit this one out.",
  reader: "You are the Reader.",
  silenced: "Silenced until the next Definition.",
};

let typing = null; // what has been typed and not yet sent

export function follow(before, state) {
  if (state.private.draft === null || state.word !== before?.word) typing = null;
}

// `heard`: the microphone is on.
export function drawSeated(main, state, { link, leave, attempt, draw, heard }) {
  const say = (text) =>
    attempt(async () => {
      await link.ask("/say", { text });
      typing = null;
    });
  const type = (text) => {
    typing = text;
    draw();
  };
  patch(main, seated(state, { say, leave, type, heard }));
  const box = main.querySelector("textarea");
  if (box && typing === null && box.value !== state.private.draft) box.value = state.private.draft;
}

function seated(state, { say, leave, type, heard }) {
  const { seat, private: own } = state;
  const defines = own.draft !== null && state.game === "bleff";
  const guesses = own.draft !== null && !defines && !heard;
  const asked = defines || guesses || own.options.length > 0;
  const movable = !seat || state.stage in RESTING;
  return [
    html(
      "header",
      { class: seat?.colour, "data-key": "header" },
      html("h1", {}, state.name),
      state.seconds_left !== null && html("b", { class: "clock", role: "timer" }, state.seconds_left),
    ),
    state.word && html("p", { class: "word", "data-key": "word" }, state.word),
    !asked && !state.choices.length && html("div", { class: "mascot", "data-key": "mascot" }, pawn(seat?.colour ?? "")),
    html("p", { class: "prompt", "aria-live": "polite", "data-key": "prompt" }, own.prompt || news(state)),
    own.lines.length > 0 &&
      html(
        "ul",
        { class: "lines", "data-key": "lines" },
        own.lines.map((line) => html("li", {}, line)),
      ),
    defines && definition(own.draft, typing, type, say),
    guesses && guess(say),
    answers(state, say),
    state.may_claim && button("I said it!", () => say("i said it"), { "data-key": "claim" }),
    movable && button("Change seat", leave, { class: "quiet", "data-key": "leave" }),
  ];
}

function news({ seat, stage, paused, winner, answer, heading, word }) {
  if (!seat && stage !== "lobby" && stage !== "over")
    return "You have no seat in this game. Ask for one at the big screen.";
  if (paused) return "Paused.";
  if (stage === "over" && winner) return `Winner: ${winner}!`;
  if (answer) return `The word was “${answer}”.`;
  return RESTING[stage] ?? ((!word && STATUSES[seat.status]) || heading || (stage === "turn" && "Shout the word!"));
}

function definition(draft, typing, type, say) {
  const text = typing ?? draft;
  const onsubmit = (event) => {
    event.preventDefault();
    say(text);
  };
  const oninput = (event) => type(event.target.value);
  return html(
    "form",
    { onsubmit, "data-key": "definition" },
    html("textarea", {
      rows: 5,
      oninput,
      "aria-label": "Your definition",
      placeholder: "It means…",
      maxlength: LONGEST,
    }),
    html(
      "small",
      {},
      draft && typing === null ? "The host has this. Tap it to correct it." : `${text.length} of ${LONGEST}`,
    ),
    html("button", { class: "big", disabled: !text.trim() }, "Send"),
  );
}

function guess(say) {
  const onsubmit = (event) => {
    event.preventDefault();
    say(event.target.elements.guess.value);
    event.target.reset();
  };
  const input = {
    name: "guess",
    "aria-label": "Your word",
    autocomplete: "off",
    autocapitalize: "off",
    maxlength: LONGEST,
  };
  return html(
    "form",
    { onsubmit, "data-key": "guess" },
    html("input", { ...input, placeholder: "Type the word", required: true }),
    html("button", { class: "big" }, "Blurt!"),
  );
}

// Where an option is the number of a definition, the definition itself is the button.
function answers({ choices, private: { options } }, say) {
  const votes = choices.map((_, index) => options.find((option) => option === String(index + 1)));
  const cards = choices.map((choice, index) => {
    const parts = [html("b", {}, index + 1), html("span", {}, choice.text)];
    const attributes = { class: classes("choice", choice.true && "true") };
    return votes[index] ? button(parts, () => say(votes[index]), attributes) : html("p", attributes, parts);
  });
  const others = options.filter((option) => !votes.includes(option));
  const buttons = others.map((option) => button(capitalised(option), () => say(option)));
  return [
    cards.length > 0 && html("div", { class: "choices", "data-key": "choices" }, cards),
    others.length > 0 && html("div", { class: "options", "data-key": "options" }, buttons),
  ];
}
