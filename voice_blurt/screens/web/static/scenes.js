// What stands in the middle of the big screen at each stage.

import { capitalised, classes, html, svg } from "./dom.js";
import { photoFinish } from "./finish.js";
import { emsOf, shorten } from "./names.js";
import { pawn, SHAPES, standing } from "./pawns.js";
import { steadyButton } from "./steady.js";

const CONTESTS = { "tie-break": "Tie-break", showdown: "Showdown", takeover: "Takeover", bidding: "Blurt That Word" };

const ON_A_STAMP = 7; // ems for a name, as is the next
const IN_A_LIST = 9;
const IN_A_HEADING = 28; // ems for what a heading says that the scene also shows

const heading = (view) => view.heading && html("h1", {}, view.heading);
const check = (view) => view.check && html("p", { class: "check" }, view.check);

export function scene(whole, join, again, rematch) {
  const view = { ...whole, heading: shorten(whole.heading, whole.seats), check: shorten(whole.check, whole.seats) };
  if (view.stage === "over") return winner(view, again, rematch);
  if (view.stage === "seating" && join) return [heading(view), invitation(join)];
  if (view.summary.length) return [heading(view), summary(view)];
  if (view.finish) return photoFinish(view);
  if (view.choices.length)
    return [html("header", {}, view.word && html("b", {}, view.word), heading(byNumber(view))), choices(view)];
  if (view.word) return [heading(view), html("p", { class: "word", "data-key": view.word }, view.word), check(view)];
  if (view.stage === "turn" || view.stage in CONTESTS || view.definition) return reading(view);
  return html("h1", { class: "alone" }, view.heading || capitalised(view.stage));
}

// An appeal's heading ends with the definition, which is on the list too.
function byNumber({ heading, choices }) {
  const at = choices.findIndex(({ text }) => heading.endsWith(`: ${text}`) && emsOf(text) > IN_A_HEADING);
  return { heading: at < 0 ? heading : `${heading.slice(0, -choices[at].text.length)}number ${at + 1}` };
}

function reading(view) {
  const contest = CONTESTS[view.stage];
  const rivals = view.seats.filter((seat) => !["out", "reader"].includes(seat.status)).map((seat) => seat.colour);
  const blank = view.game === "solo" ? "\u00a0" : ""; // so that the card stays put when a guess is answered
  const title = view.heading.replace(new RegExp(`^${contest}\\W*`, "i"), "") || blank;
  const words = view.definition.split(/\s+/).filter(Boolean);
  const tag = contest && html("span", { class: "tag", "data-key": contest }, contest);
  if (view.stage === "bidding") return [html("header", {}, tag), html("h1", { class: "alone" }, title)];
  const pawns = contest && html("span", { class: "rivals" }, [...new Set(rivals)].map(pawn));
  const named = !contest || emsOf(title) <= IN_A_HEADING;
  return [
    (contest || title) && html("header", {}, tag, pawns, named && html("h1", {}, title)),
    html(
      "div",
      { class: "card", "data-key": "card" },
      html(
        "p",
        { class: "definition" },
        words.map((word) => [html("span", {}, word), " "]),
      ),
      view.hint && html("p", { class: "hint", "data-key": view.hint }, view.hint),
      view.answer && html("p", { class: "answer" }, view.answer),
    ),
  ];
}

function choices(view) {
  const person = (name) => {
    const colour = [...view.seats, ...view.pawns].find((one) => one.name === name)?.colour;
    return html("span", { class: "person" }, colour && pawn(colour), shorten(name, view.seats, ON_A_STAMP));
  };
  const cards = view.choices.map((choice, index) =>
    html(
      "li",
      { class: classes("choice", choice.true ? "true" : choice.authors.length && "bluff") },
      html("b", { class: "number" }, index + 1),
      html(
        "div",
        {},
        html("p", {}, choice.text),
        " ",
        html(
          "footer",
          {},
          choice.true && html("span", { class: "stamp" }, choice.authors.length ? "Correct" : "The truth"),
          choice.authors.length > 0 && html("span", { class: "stamp" }, "By", choice.authors.map(person)),
          choice.voters.length > 0 && html("span", { class: "voters" }, "Votes", choice.voters.map(person)),
        ),
      ),
    ),
  );
  return html("ol", { class: classes("choices", view.stage === "reveal" && "revealing") }, cards);
}

function summary({ summary: rows, seats, feats }) {
  const short = (text) => shorten(text, seats, IN_A_LIST);
  const featOf = new Map(feats);
  const row = ([label, value]) =>
    html(
      "div",
      {},
      html("dt", {}, short(label)),
      html("dd", {}, short(value)),
      featOf.has(label) && html("dd", { class: "feat" }, capitalised(short(featOf.get(label)))),
    );
  return html("dl", { class: classes("summary", rows.length > 6 && "long", rows.length > 18 && "longer") }, rows.map(row));
}

function winner(view, again, rematch) {
  const colour = [...view.pawns, ...view.seats].find((one) => one.name === view.winner)?.colour;
  const name = shorten(view.winner, view.seats, IN_A_LIST);
  const title = name && view.game !== "solo" ? `Winner: ${name}!` : view.heading || "Game over";
  return html(
    "section",
    { class: "over" },
    html(
      "div",
      { class: "champion" },
      colour && pawn(colour),
      html("h1", {}, title),
      view.heading !== title && view.heading && html("p", {}, view.heading),
      html("nav", {}, steadyButton("Rematch", rematch, { class: "big" }), steadyButton("New game", again)),
    ),
    view.summary.length > 0 && summary(view),
  );
}

export const confetti = () =>
  Array.from({ length: 36 }, (_, bit) =>
    html("i", {
      class: Object.keys(SHAPES)[bit % 6],
      style: `left: ${(bit * 61.8) % 100}%; animation-delay: -${(bit * 0.37) % 4}s; animation-duration: ${3 + (bit % 5) / 2}s`,
    }),
  );

export function invitation({ url, qr, box }) {
  const { origin, searchParams } = new URL(url);
  const bold = (text) => html("b", {}, text);
  return html(
    "section",
    { class: "invitation" },
    svg("svg", { class: "qr", viewBox: box, role: "img", "aria-label": "QR code for joining" }, svg("path", { d: qr })),
    html(
      "ol",
      {},
      html("li", {}, bold("Scan"), " with a phone on this Wi-Fi."),
      html(
        "li",
        {},
        bold("Expect a warning"),
        " that the connection is not private: the game signs its own certificate. Tap ",
        [bold("Advanced"), ", then ", bold("Proceed"), ". On an iPhone: "],
        [bold("Show Details"), ", then ", bold("visit this website"), "."],
      ),
      html("li", {}, bold("Give your name"), " and allow the microphone. No sound leaves this network."),
    ),
    html("p", { class: "address" }, "Or open ", bold(origin), " with the code ", bold(searchParams.get("code"))),
  );
}

// An option that comes and goes keeps its place. A colour carries its player's name and square.
export function options(view, say) {
  const label = (option) => {
    const rival = view.pawns.find(({ colour }) => colour === option);
    const lines = rival && [shorten(rival.name, view.seats, ON_A_STAMP), standing(rival)];
    const whose = lines && html("small", {}, lines.map((line) => html("span", {}, line)));
    const forAll = view.tally && ["yes", "no"].includes(option) && " from the rest"; // It is more than one vote.
    return [SHAPES[option] && pawn(option), capitalised(option) + (forAll || ""), whose];
  };
  const answer = (option) =>
    steadyButton(label(option), () => say(option, view.question), {
      disabled: !view.options.includes(option),
      "data-key": option,
    });
  return [
    (view.buttons.length ? view.buttons : view.options).map(answer),
    view.tally && !view.paused && html("p", { class: "tally", "data-key": "tally" }, view.tally),
  ];
}
