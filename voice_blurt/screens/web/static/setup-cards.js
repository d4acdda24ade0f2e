// The set-up page's cards: the deck, files with their reports, and cards typed here.

import { button, html } from "./dom.js";
import { control, form, refusal } from "./setup-controls.js";

const TAKES_A_FILE = { deck: "Choose a deck's file", mix: "Choose a file to mix in" };

let wordsShown = false; // Those of the typed cards are folded away, as the players can see this screen.

export function cards(setup, options, requests) {
  const chooser = (option) => {
    const oninput = ({ target }) => {
      if (target.files.length) requests.upload(option, target.files[0], setup.largest_upload);
      target.value = ""; // so that the same file can be chosen again, once it is mended
    };
    const open = ({ target }) => target.nextSibling.click();
    return html(
      "span",
      { "data-key": "file" },
      button("File…", open, { "aria-label": TAKES_A_FILE[option] }),
      html("input", { type: "file", hidden: true, accept: ".csv,.tsv,.txt,.md,.xlsx,.xls,.ods", oninput }),
    );
  };
  const columns = setup.game === "bleff" ? "word and meaning" : "answer and definition";
  const hint = `Or drop a spreadsheet or text file here, with the columns ${columns}.`;
  return [
    options.map((option) => control(option, requests, option.name in TAKES_A_FILE && chooser(option.name))),
    html("p", { role: "status", "data-key": "hint" }, requests.reading ? `Reading ${requests.reading}…` : hint),
    typed(setup, requests),
    setup.reports.map(report),
  ];
}

function typed(setup, requests) {
  const field = (label) => html("input", { placeholder: label, "aria-label": label, autocomplete: "off" });
  const card = ([word]) =>
    html(
      "li",
      { "data-key": `+${word}` },
      html("span", {}, word),
      button("×", () => requests.edit("card", { discard: word }), { "aria-label": `Discard ${word}` }),
    );
  return html(
    "div",
    { class: "typed", "data-key": "typed" },
    html("h3", {}, "A card of your own"),
    form(
      {},
      (word, clue) => requests.edit("card", { card: word, clue }),
      field("Word"),
      field(setup.game === "bleff" ? "Meaning" : "Clue"),
      html("button", {}, "Add card"),
    ),
    refusal(requests.refusals.card),
    setup.cards.length > 0 &&
      button(wordsShown ? "Hide my cards" : `Show my cards (${setup.cards.length})`, () => {
        wordsShown = !wordsShown;
        requests.redraw();
      }),
    wordsShown && html("ul", {}, setup.cards.map(card)),
  );
}

const report = ({ name, summary, lines, of }) =>
  html(
    "section",
    { class: "report", "aria-label": `Report on ${name}`, "data-key": `+${name}` },
    html("h3", {}, name),
    html("p", {}, summary),
    html(
      "ul",
      {},
      lines.map((line) => html("li", {}, line)),
      of > lines.length && html("li", {}, `and ${of - lines.length} more`),
    ),
  );
