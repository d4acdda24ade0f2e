// The host's buttons.

import { Dialog } from "./dialog.js";
import { button, capitalised, html, patch, svg } from "./dom.js";
import { keepFocus } from "./focus.js";
import { obeyKeys } from "./keys.js";
import { shorten } from "./names.js";
import { Players } from "./players.js";
import { steadily, steadyButton } from "./steady.js";

// These keep their places through a game, even while they do not work, so that none moves under a finger.
const FOR_A_DEFINITION = ["repeat", "hint", "scores", "i said it"];
const FIXED = { blurt: FOR_A_DEFINITION, solo: FOR_A_DEFINITION, bleff: ["repeat", "scores"] };
// These have buttons in other words, or in a dialog.
const ELSEWHERE = ["pause", "carry on", "undo", "put it back", "redo", "quit"];
ELSEWHERE.push("join", "new player", "leave", "i'm leaving");
// These wait behind More, as they would leave no room to say what Undo takes back.
const SELDOM = ["save that", "sound check"];
const NAME_EMS = 6; // beside Undo

export class Controls {
  #bar;
  #send;
  #dialog;
  #players;
  #view;
  #more = false;

  constructor(bar, dialog, send) {
    this.#bar = bar;
    this.#send = send;
    this.#dialog = new Dialog(dialog, send);
    this.#players = new Players(this.#dialog, send);
    obeyKeys(this);
  }

  // While the seats are being taken, "carry on" ends no pause: it starts without those who are missing.
  get playing() {
    return this.#view && (this.#view.paused || !["lobby", "seating", "over"].includes(this.#view.stage));
  }

  togglePause() {
    this.#say(this.#view.paused ? "carry on" : "pause");
  }

  give(command) {
    if (this.#view && this.#works(command)) steadily(() => this.#say(command));
  }

  show(state) {
    const view = (this.#view = state.view);
    const seldom = SELDOM.filter((command) => view.commands.includes(command));
    this.#more &&= seldom.length > 0;
    const showMore = (more) => {
      this.#more = more;
      this.show(state);
    };
    const inGame = view.stage !== "lobby";
    const fixed = (inGame && FIXED[view.game]) || [];
    const passing = view.commands.filter((command) => ![...ELSEWHERE, ...SELDOM, ...fixed].includes(command));
    const pause = view.commands.includes("carry on") ? "carry on" : "pause";
    const opener = (label, open) => button(label, open, { "data-key": label });
    const undoes = !this.#more && this.#works("undo") && shorten(view.undo, view.seats, NAME_EMS);
    patch(
      this.#bar,
      inGame && this.#button(pause, { "data-key": "pause", title: this.playing && "Space" }),
      fixed.map((command) => this.#button(command)),
      inGame && view.game !== "solo" && this.#undoButtons(view),
      html("span", { id: "undoes", "data-key": "gap" }, undoes && beforeAndWord(undoes)),
      passing.map((command) => this.#button(command)),
      this.#more && seldom.map((command) => this.#button(command)),
      seldom.length > 0 &&
        button("More", () => showMore(!this.#more), { "aria-expanded": String(this.#more), "data-key": "more" }),
      (inGame || state.join) && opener("Players", () => this.#players.open()),
      document.fullscreenEnabled && fullScreen(),
      inGame && view.stage !== "over" && opener("End game", () => this.#confirm(END)),
      view.commands.includes("quit") && opener("Quit", () => this.#confirm(QUIT)),
    );
    this.#dialog.show(state);
    const home = this.playing || view.stage === "over" ? "pause" : "Players";
    if (inGame) keepFocus(this.#bar.querySelector(`[data-key=${home}]`));
  }

  // Before Bleff's first vote the host listens for "undo" only to say that there is nothing to take back.
  #works(command) {
    return this.#view.commands.includes(command) && (command !== "undo" || this.#view.undo !== "");
  }

  // An undo or a redo names what the page said it was for, so that a ruling made meanwhile is safe.
  #say(command) {
    const question = { undo: this.#view.undo, "put it back": this.#view.redo }[command];
    this.#more = false;
    if (this.#view.commands.includes(command)) this.#send({ say: command, question });
  }

  // One that does not work is not `disabled`, which would drop the focus.
  #button(command, attributes = {}, label = capitalised(command)) {
    attributes = { "data-key": command, ...attributes };
    if (this.#works(command)) return steadyButton(label, () => this.#say(command), attributes);
    return button(label, null, { ...attributes, class: "idle", "aria-disabled": "true", title: null });
  }

  #undoButtons({ undo, redo }) {
    return [
      this.#button("put it back", { title: `Puts back ${redo} (Ctrl+Y)` }, "Redo"),
      this.#button("undo", { title: undo && `Takes back ${undo} (Ctrl+Z)`, "aria-describedby": "undoes" }),
    ];
  }

  #confirm({ question, then, label, message }) {
    const confirmed = () => {
      this.#send(message);
      this.#dialog.closeForGood();
    };
    const choices = () => [this.#dialog.closer("Play on", { autofocus: true }), button(label, confirmed)];
    this.#dialog.open(() => [html("h2", {}, question), html("p", {}, then), html("footer", {}, choices())]);
  }
}

const END = {
  question: "End this game?",
  then: "It is saved, and can be carried on from the set-up page.",
  label: "End game",
  message: { end: true },
};

const QUIT = {
  question: "Stop the game?",
  then: "This closes Voice Blurt. An unfinished game is saved.",
  label: "Stop",
  message: { say: "quit" },
};

// Where there is no room for it all, the words before the answer give way, and not the answer.
const beforeAndWord = (text) => text.match(/^(.*?)( ".*")?$/su).slice(1).map((part) => html("span", {}, part));

// A picture, which leaves the row to Undo's words.
function fullScreen() {
  const corners = svg("svg", { viewBox: "0 0 20 20" }, svg("path", { d: "M3 8V3h5M12 3h5v5M17 12v5h-5M8 17H3v-5" }));
  return button(corners, toggleFullScreen, { "aria-label": "Full screen", title: "Full screen", "data-key": "full" });
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
