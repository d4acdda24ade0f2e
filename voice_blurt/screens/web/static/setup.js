// The set-up page. The game keeps the set-up (app/lobby.py): this page draws it, and asks for changes.

import { button, classes, fillIn, html } from "./dom.js";
import { focusHasGone, keepFocus } from "./focus.js";
import { logo, pawn, SHAPES } from "./pawns.js";
import { invitation } from "./scenes.js";
import { cards } from "./setup-cards.js";
import { controls, list, meters, toggle } from "./setup-controls.js";
import { nameField, players } from "./setup-players.js";
import { Requests } from "./setup-requests.js";
import { tab } from "./storage.js";

const GAMES = {
  blurt: ["Blurt", "Hear a Definition. Shout the word first."],
  bleff: ["Bleff", "Invent a meaning. Spot the true one."],
  solo: ["Solo", "As many words as you can, against the clock."],
};
const SECTIONS = { rules: "Rules", cards: "Cards", hearing: "Microphones", speaking: "Voice", screens: "Screen" };
const LISTS_DEVICES = ["hearing", "speaking"];

const nameBox = () => document.querySelector(".lobby [name=player]");

export class Setup {
  constructor(redraw) {
    this.redraw = redraw;
    this.requests = new Requests(redraw);
    this.section = null; // the one that is unfolded
    this.setup = null; // as it was last drawn
    this.saved = null; // the unfinished game that has been picked
    // At any stage, or the browser would leave the game to show the file.
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.drop(event));
    addEventListener("keydown", (event) => event.key === "Escape" && this.fold());
    // The one part of the set-up that the game does not have yet.
    addEventListener("pagehide", () => tab.set("unadded", nameBox()?.value || null));
    this.unadded = tab.get("unadded") ?? "";
  }

  // A game has begun, so the next set-up begins folded away.
  close() {
    this.section = this.setup = this.saved = null;
    this.unadded = "";
    this.requests.refusals = {};
  }

  unfold(section) {
    this.section = section;
    if (LISTS_DEVICES.includes(section)) this.requests.edit(section, { list: section });
    this.redraw();
  }

  fold() {
    if (!this.section || document.querySelector("dialog[open]")) return;
    document.querySelector(".sections [aria-expanded=true]").focus();
    this.unfold(null);
  }

  drop(event) {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (!file || !this.setup) return;
    this.requests.upload(event.target.closest("[data-key=mix]") ? "mix" : "deck", file, this.setup.largest_upload);
    this.unfold("cards");
  }

  // What has been typed but not yet added is meant too.
  async start() {
    const { requests, setup } = this;
    const name = nameBox().value.trim();
    for (const form of document.querySelectorAll(".lobby form")) if (!(await form.onsubmit(null, form))) return;
    if (name && setup.game === "solo") await requests.edit("players", { soloist: name });
    await requests.settled();
    const unread = setup.controls.find((one) => ["number", "squares"].includes(one.kind) && requests.refusals[one.name]);
    if (unread) this.unfold(unread.section);
    else requests.edit("start", { begin: "new" });
  }

  draw({ setup, phones, join }) {
    const arriving = !this.setup;
    this.setup = setup && setup.controls ? setup : null;
    if (!this.setup) return welcome(join);
    queueMicrotask(() => {
      fillIn(document.querySelector("main"));
      if (arriving) this.arrive();
      else if (focusHasGone()) keepFocus(nameBox());
    });
    const side = this.section ? this.panel(setup) : welcome(join, this.offerPhones(setup, join));
    return html("div", { class: "lobby", "data-key": "lobby" }, this.main(setup, phones), side);
  }

  // Names come first, and a stray Enter in their empty field does nothing.
  arrive() {
    nameBox().value = this.unadded;
    this.unadded = "";
    nameBox().focus();
  }

  main(setup, phones) {
    const { requests } = this;
    const choose = (game) => {
      requests.refusals = {}; // They were about the other game's options.
      requests.edit("game", { game });
    };
    const games = Object.keys(GAMES).map((game) => toggle(GAMES[game][0], game === setup.game, () => choose(game)));
    const sections = Object.keys(SECTIONS).map((section) =>
      button(SECTIONS[section], () => this.unfold(section === this.section ? null : section), {
        "aria-expanded": String(section === this.section),
        class: setup.controls.some((one) => one.section === section && one.said) && "changed",
      }),
    );
    const chosen = setup.controls.map((one) => one.said).filter(Boolean);
    const refusal = requests.refusals.start;
    return html(
      "section",
      { class: "setup", "aria-label": "Set up a game" },
      html("div", { class: "games" }, games, html("p", {}, GAMES[setup.game][1])),
      nameField(requests),
      players(setup, phones, requests),
      chosen.length > 0 && html("p", { class: "chosen", "data-key": "chosen" }, chosen.join(" · ")),
      html("div", { class: "sections", "data-key": "sections" }, sections),
      html(
        "footer",
        { "data-key": "footer" },
        button("Start", () => this.start(), { class: "big" }),
        html("p", { role: "status", class: classes((refusal || setup.fault) && "refusal") }, refusal || setup.advice),
      ),
      setup.unfinished.length > 0 && this.resume(setup.unfinished),
    );
  }

  // `games` has each one's name and description, and the latest is first.
  resume(games) {
    const [saved, description] = games.find(([name]) => name === this.saved) ?? games[0];
    const pick = (name) => {
      this.saved = name;
      this.redraw();
    };
    return html(
      "div",
      { class: "unfinished", "data-key": "unfinished" },
      button("Resume", () => this.requests.edit("start", { begin: "unfinished", saved })),
      games.length > 1 ? list(games, saved, pick, { "aria-label": "Game to resume" }) : html("p", {}, description),
    );
  }

  panel(setup) {
    const { section, requests } = this;
    const mine = setup.controls.filter((one) => one.section === section);
    return html(
      "section",
      { class: "panel", "aria-label": SECTIONS[section], "data-key": section },
      html("header", {}, html("h2", {}, SECTIONS[section]), button("Done", () => this.fold())),
      section === "cards" ? cards(setup, mine, requests) : controls(mine, requests),
      section === "hearing" && meters(setup, requests),
    );
  }

  offerPhones(setup, join) {
    const turnOn = () => this.requests.edit("start", { set: "phones", to: true });
    return !join && setup.game !== "solo" && button("Use phones as microphones", turnOn, { "data-key": "phones" });
  }
}

const welcome = (join, offer) =>
  html(
    "aside",
    { "data-key": "welcome" },
    logo(),
    join ? invitation(join) : html("p", { class: "parade" }, Object.keys(SHAPES).map(pawn)),
    offer,
  );

// What a page says once the program has gone.
export function stopped({ setup }) {
  const [news, command = ""] = ((setup && setup.stopped) || "This page waits for the next one.").split(/: (.*)/);
  const words = command.split(" ").map((word) => [html("span", {}, word), " "]); // so that no flag is broken in two
  return html("span", { class: "stopped" }, `The game has stopped. ${news}`, command && [": ", html("code", {}, words)]);
}

// Letting phones in gives the big screen a key, which this page needs from then on.
export function keepKey({ key }) {
  if (key && new URLSearchParams(location.search).get("key") !== key) history.replaceState(null, "", `?key=${key}`);
}
