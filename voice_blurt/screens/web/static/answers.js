// The ways of answering on a phone. Within one question a button never moves: one that no longer works is greyed.

import { capitalised, classes, html } from "./dom.js";
import { pawn, standing } from "./pawns.js";
import { steadyButton } from "./steady.js";

const LONGEST = 200;

const isNumber = (option) => /^\d+$/.test(option);

export function definitionForm({ private: own }, text, { heard, online }, { type, submit, replace }) {
  const confirms = own.options.includes("ready");
  const unchanged = text === own.draft;
  const nothingNew = !text.trim() || (unchanged && !confirms);
  const ifLate = online && own.will_send ? "Sent anyway if time runs out." : "Not sent yet.";
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.target.parentNode.querySelector(".big").click(); // The keyboard may be hiding it.
  };
  const request = (option) =>
    steadyButton(capitalised(option), () => replace(option), { disabled: !own.options.includes(option) });
  return html(
    "div",
    { class: "form", "data-key": "definition" },
    html("textarea", {
      rows: 7,
      enterkeyhint: "send",
      onkeydown,
      oninput: (event) => type(event.target.value),
      "aria-label": "Your definition",
      placeholder: heard ? "Murmur “It means…”, or type it here." : "Type a meaning, true or invented.",
      maxlength: LONGEST,
    }),
    html(
      "small",
      {},
      html("span", {}, text && (unchanged ? "Tap it to correct it." : ifLate)),
      html("span", {}, `${text.length}/${LONGEST}`),
    ),
    steadyButton(confirms ? "Ready" : "Send", submit, { class: "big", disabled: nothingNew }),
    html("div", { class: "options" }, request("redo"), request("bluff for me")),
  );
}

// The box stays up between Definitions, and the keyboard with it.
export function guessForm({ private: own }, { type, blurt }) {
  const onsubmit = (event) => {
    event.preventDefault();
    blurt();
    event.target.elements.guess.focus();
  };
  return html(
    "form",
    { class: "guess", onsubmit, "data-key": "guess" },
    html("input", {
      name: "guess",
      oninput: (event) => type(event.target.value),
      "aria-label": "Your word",
      placeholder: "Type the word",
      autocomplete: "off",
      autocapitalize: "off",
      enterkeyhint: "send",
      maxlength: LONGEST,
      required: true,
    }),
    html("button", { class: "big", disabled: own.draft === null }, "Blurt!"),
  );
}

// Where an option is the number of a definition, or of a word on the coordinator's card, that is its button.
export function answers(state, say) {
  const { lines, options } = state.private;
  const numbered = lines.length ? lines.map(line) : state.choices.map(definition);
  const cards = numbered.map(({ parts, kind }, index) => {
    const number = String(index + 1);
    const offered = options.includes(number);
    const whole = [(offered || !lines.length) && html("b", { class: "number" }, number), html("span", {}, parts)];
    const attributes = { class: classes("choice", kind) };
    return offered ? steadyButton(whole, () => say(number), attributes) : html("p", attributes, whole);
  });
  const list = cards.length > 0 && html("div", { class: "choices", "data-key": "choices" }, cards);
  const others = buttons(state, say, (option) => !(isNumber(option) && cards[option - 1]));
  if (state.stage !== "reveal") return [list, others];
  const truth = cards[state.choices.findIndex((choice) => choice.true)]; // all that an appeal's vote needs
  return state.tally ? [html("div", { "data-key": "truth" }, truth), others] : [others, list]; // The list grows.
}

function line(text) {
  const [, term, rest] = text.match(/^(.*?): (.*)$/) ?? [null, "", text];
  return { parts: [html("b", { class: "term" }, term), rest], kind: "line" };
}

function definition({ text, authors, voters, true: isTrue }) {
  const credit = (label, names) => names.length > 0 && html("small", {}, `${label} ${names.join(", ")}`);
  const parts = [
    text,
    isTrue && html("small", {}, authors.length ? "Correct" : "The truth"),
    credit("By", authors),
    credit("Votes:", voters),
  ];
  return { parts, kind: isTrue ? "true" : authors.length > 0 && "bluff" };
}

function buttons(state, say, wanted) {
  const { options } = state.private;
  const bidding = state.stage === "bidding" && state.buttons.length > 0 && options.length > 0;
  const all = (bidding ? [...state.buttons, "no"] : options).filter(wanted);
  const group = (kind, members) =>
    members.length > 0 && html("div", { class: kind, "data-key": kind }, members.map(one));
  const rival = (option) => state.pawns.find(({ colour }) => colour === option);
  const label = (option) =>
    rival(option)
      ? [pawn(option), html("span", {}, rival(option).name), html("small", {}, standing(rival(option)))]
      : capitalised(bidding && option === "no" ? "withdraw" : option);
  const one = (option) =>
    steadyButton(label(option), () => say(option, { button: true }), {
      class: option === "carry on" && "big",
      disabled: !options.includes(option),
      "data-key": option,
    });
  const words = all.filter((option) => !isNumber(option) && !rival(option));
  return [group("numbers", all.filter(isNumber)), group("rivals", all.filter(rival)), group("options", words)];
}
