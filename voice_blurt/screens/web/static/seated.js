// A seated phone: who you are, what the host last told you, what the game is waiting for, and what you can do.

import { answers, definitionForm, guessForm } from "./answers.js";
import { classes, fit, html, patch } from "./dom.js";
import * as draft from "./draft.js";
import { pawn, standing } from "./pawns.js";
import { followReplies, forgetTaken, latestAnswer, newReply, send } from "./replies.js";
import { position, prompt, RACES, racing, SIDELINED, title, waitingFor } from "./situation.js";
import { followQuestion, steadyButton } from "./steady.js";

const BUZZES = { good: [80, 60, 80, 60, 160], bad: [400], "": [120], asked: [40, 60, 40], refused: [60] }; // ms
const HURRY = 3; // seconds
const SHORT_NEWS = 90; // characters that fit under the header

const asking = (state) => ({ question: state.question, options: state.private.options });

// Call it with each state that arrives.
export function follow(before, state) {
  followReplies(before, state);
  draft.followDraft(before, state);
  if (!before) return;
  followQuestion(asking(before), asking(state));
  const { news } = state.private;
  const asked = state.seat?.status === "asked" && state.question !== before.question;
  if (news && news.name !== before.private.news?.name) navigator.vibrate?.(BUZZES[news.tone]);
  else if (newReply(before, state)?.refused) navigator.vibrate?.(BUZZES.refused);
  else if (asked) navigator.vibrate?.(BUZZES.asked);
  if (state.question !== before.question && state.stage !== "vote") scrollTo(0, 0); // A voter is reading the list.
}

// `heard`: the microphone is on.
export function drawSeated(main, state, { link, draw, heard }) {
  const say = async (text, how) => {
    const sending = send(link, state, text, how);
    draw();
    return sending.finally(draw);
  };
  const type = (text) => {
    if (text !== null && state.game === "bleff") forgetTaken();
    draft.type(text);
    draw();
  };
  const typing = {
    type,
    submit: () => draft.submit(say),
    replace: async (request) => (await say(request)) && type(null),
    async blurt() {
      const word = draft.text();
      type(null);
      if (!(await say(word)) && !draft.text() && latestAnswer(state)?.lost) type(word);
    },
  };
  patch(main, header(state), page(state, { say, typing, heard, online: link.online }));
  const box = main.querySelector("textarea, input");
  if (box && box.value !== draft.text()) box.value = draft.text();
  draft.share(link);
  fit();
}

function header(state) {
  const { name, seat, seconds, seconds_left: left } = state;
  const timed = left !== null && !state.paused;
  return html(
    "header",
    { class: seat.colour, "data-key": "header" },
    html(
      "div",
      { class: "who" },
      pawn(seat.colour),
      html(
        "div",
        { "data-fit": true, "data-key": "name" },
        html("h1", {}, name),
        html("p", { class: "position" }, position(state)),
      ),
      timed && html("b", { class: classes("clock", left <= HURRY && "hurry"), role: "timer" }, left),
      timed && html("i", { class: "sand", style: `transform: scaleX(${Math.min(1, left / (seconds || left || 1))})` }),
    ),
    message(state),
  );
}

// Always as tall, so that nothing under it moves.
function message(state) {
  const { news, reply } = state.private;
  const answer = latestAnswer(state);
  const whole = news && `${news.headline} ${news.detail}`;
  const earlier = news && !news.fresh && !reply && (whole.length > SHORT_NEWS ? news.headline : whole);
  const kind = answer && !answer.pending && (answer.refused ? "refused" : "taken");
  return html(
    "p",
    { class: classes("message", kind), "aria-live": "polite", "data-fit": true, "data-key": "message" },
    html("span", {}, answer?.text || earlier || title(state)),
  );
}

function page(state, { say, typing, heard, online }) {
  const { seat, stage, private: own } = state;
  const part = (key, ...content) => content.some(Boolean) && html("p", { class: key, "data-key": key }, content);
  const guesses = racing(state) && !heard && !(seat.status in SIDELINED);
  const defines = state.game === "bleff" && own.draft !== null;
  const ruled = own.news?.fresh && !state.paused && (!own.prompt || stage === "over");
  const waiting = own.prompt && state.tally && waitingFor(state);
  const card = ["sound check", "question"].includes(stage) || racing(state) ? state.definition : "";
  const listens = heard && !own.prompt && (racing(state) || stage === "sound check");
  // In solo the button keeps its place, or it would come up where Skip was. The review has one among its options.
  const appealsComeAndGo = state.game === "solo" && own.options.includes("skip") && !own.options.includes("i said it");
  return [
    guesses && guessForm(state, typing),
    ruled && news(own.news),
    part("word", state.word),
    question(state, ruled, own.prompt || prompt(state, heard) || (!ruled && "One moment…")),
    part("note", own.note),
    part("card", card, state.hint && html("b", {}, state.hint), state.answer && !ruled && html("b", {}, state.answer)),
    part("caption", !state.paused && state.caption),
    listens && html("div", { class: "mascot", "data-key": "mascot" }, pawn(seat.colour)),
    defines ? definitionForm(state, draft.text(), { heard, online }, typing) : answers(state, say),
    part("tally", !state.paused && state.tally, waiting && html("span", {}, waiting)),
    (own.appeal || appealsComeAndGo) &&
      steadyButton("I said it!", () => say("i said it", { question: own.appeal }), {
        class: "appeal",
        disabled: !own.appeal,
        "data-key": "appeal",
      }),
    (state.paused || stage === "over" || (ruled && stage === "reveal")) && table(state),
  ];
}

const news = ({ headline, detail, tone, name }) =>
  html(
    "div",
    { class: classes("news", tone), role: "alert", "data-key": name },
    html("b", {}, headline),
    detail && html("p", {}, detail),
  );

function question(state, ruled, words) {
  const { stage, heading, paused, private: own } = state;
  const contest = racing(state) && RACES[stage];
  const needed = ["bidding", "reveal"].includes(stage);
  const saidAlready = ruled || own.prompt || ["vote", "seating", "sound check"].includes(stage);
  const above = !paused && (needed || !saidAlready) && [contest, heading].filter(Boolean).join(": ");
  // Where the words change above a question's buttons, they keep to one height.
  const changes = own.prompt && !paused && (stage === "bidding" || (stage === "define" && own.draft !== null));
  return (
    (above || words) &&
    html(
      "div",
      {
        class: classes("question", changes && stage),
        "data-fit": Boolean(changes),
        "aria-live": "polite",
        "data-key": `${stage} ${Boolean(changes)}`,
      },
      above && html("p", { class: "context" }, above),
      words && html("p", { class: "prompt" }, words),
    )
  );
}

// The standings, or in solo the end of the run.
function table(state) {
  const row = (kind, ...cells) => html("li", { class: kind }, cells);
  const rows =
    state.game === "solo"
      ? state.summary.map(([label, value]) => row("", html("span", {}, label), html("small", {}, value)))
      : [...state.pawns]
          .sort((one, other) => other.square - one.square)
          .map((each) =>
            row(
              classes(each.colour === state.seat.colour && "own"),
              pawn(each.colour),
              html("span", {}, each.name),
              html("small", {}, standing(each)),
            ),
          );
  return rows.length > 0 && html("ol", { class: "standings", "data-key": "standings" }, rows);
}
