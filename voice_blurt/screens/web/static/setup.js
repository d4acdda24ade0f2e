// Setting up a game. The options have the names that they have on the command line.

import { button, classes, html } from "./dom.js";
import { tab } from "./storage.js";

const GAMES = { blurt: "Blurt", bleff: "Bleff", solo: "Solo" };
const ABOUT = {
  blurt: "Hear a Definition. Shout the word first.",
  bleff: "Invent a meaning. Spot the true one.",
  solo: "As many words as you can, against the clock.",
};
// Name, label, the games that have it, and its choices. The empty choice leaves the option out.
const SETTINGS = [
  ["board", "Board", "blurt bleff", { "": "Full", short: "Short" }],
  ["level", "Words", "blurt solo", { "": "Any", easy: "Easy", medium: "Medium", hard: "Hard" }],
  ["reader", "Reader", "blurt", { "": "The host", rotate: "Take turns" }],
  ["coordinator", "Coordinator", "bleff", { "": "The host", rotate: "Take turns" }],
  ["exactness", "Judge", "bleff", { loose: "Loose", "": "Fair", strict: "Strict" }],
  ["strictness", "Hearing", "blurt solo", { kind: "Kind", normal: "Normal", strict: "Strict" }],
  ["teams", "Teams", "blurt", { "": "None", 2: "2", 3: "3", 4: "4" }],
];
const SWITCHES = [
  ["junior", "Junior", "blurt solo"],
  ["no-second-chances", "No Second Chances", "blurt"],
  ["blurt-that-word", "Blurt That Word", "blurt"],
];
const SEATS = 12;
const DRAFT = "set-up"; // where the tab keeps a half-made game through a reload

const same = (name, other) => name.toLowerCase() === other.toLowerCase();

const tidy = (name) =>
  name
    .replace(/[,+\p{Cc}\p{Cf}]/gu, " ")
    .replace(/\s+/g, " ")
    .trim();

export function nameForm(label, take) {
  const onsubmit = (event) => {
    event.preventDefault();
    const name = tidy(event.target.elements.player.value);
    event.target.reset();
    if (name) take(name);
  };
  return html(
    "form",
    { onsubmit, "data-key": "name" },
    html("input", { name: "player", maxlength: 40, placeholder: "Name", "aria-label": "Name", autocomplete: "off" }),
    html("button", {}, label),
  );
}

export class Setup {
  #game = "blurt";
  #players = [];
  #chosen = {};
  #shifts = new Map(); // how often each name's team has been tapped
  #met = new Set(); // so that a name that was taken off stays off
  #typed = []; // these stay when their phones go

  constructor(send, redraw) {
    this.send = send;
    this.redraw = redraw;
  }

  // Starts from the table as it sits, or from where a reload left off.
  open(view) {
    if (view.game) this.#game = view.game;
    this.#chosen.strictness = view.strictness;
    if (view.game !== "solo" && view.seats.length) this.#players = view.seats.map((seat) => seat.name);
    this.#met = new Set();
    this.meet(view.seats.map((seat) => seat.name));
    const draft = JSON.parse(tab.get(DRAFT) ?? "null");
    if (!draft) return;
    [this.#game, this.#players, this.#chosen] = [draft.game, draft.players, draft.chosen];
    [this.#shifts, this.#met, this.#typed] = [new Map(draft.shifts), new Set(draft.met), draft.typed ?? []];
  }

  // A game has begun, so the draft is done with.
  close() {
    tab.set(DRAFT, null);
    this.#typed = [];
  }

  #keep() {
    const [shifts, met, typed] = [[...this.#shifts], [...this.#met], this.#typed];
    const draft = { game: this.#game, players: this.#players, chosen: this.#chosen, shifts, met, typed };
    tab.set(DRAFT, JSON.stringify(draft));
  }

  // `left` are the names whose phones have given them up.
  meet(names, left = []) {
    const stays = (name) => !left.some((gone) => same(gone, name)) || this.#typed.some((typed) => same(typed, name));
    const before = this.#players.length;
    this.#players = this.#players.filter(stays);
    const dropped = this.#players.length < before;
    for (const name of names.filter(stays)) if (!this.#met.has(name)) this.#add(name);
    this.#met = new Set([...this.#met, ...names].filter(stays));
    if (dropped) this.#keep();
  }

  #add(name) {
    const known = this.#players.some((other) => same(other, name));
    if (!known && this.#players.length < SEATS) this.#players.push(name);
  }

  #doing = (change) => (value) => {
    change(value);
    this.#keep();
    this.redraw();
  };

  #here = (rows) => rows.filter(([, , games]) => games.includes(this.#game));

  #teamOf(name) {
    const teams = this.#game === "blurt" && Number(this.#chosen.teams);
    return teams ? ((this.#players.indexOf(name) + (this.#shifts.get(name) ?? 0)) % teams) + 1 : 0;
  }

  #start() {
    document.querySelector(".setup form button").click(); // A name that is typed but not yet added is meant too.
    const named = this.#here([...SETTINGS, ...SWITCHES]).filter(([name]) => this.#chosen[name]);
    const options = Object.fromEntries(named.map(([name]) => [name, this.#chosen[name]]));
    if (options.teams) {
      const teams = [1, 2, 3, 4].map((team) => this.#players.filter((name) => this.#teamOf(name) === team));
      options.teams = teams
        .map((team) => team.join("+"))
        .filter(Boolean)
        .join(",");
    }
    this.send({ start: this.#game, players: this.#players.slice(0, this.#game === "solo" ? 1 : SEATS), options });
  }

  #advice() {
    const count = this.#players.length;
    if (this.#game === "solo") return count > 1 ? `${this.#players[0]} plays: the first name.` : "";
    if (count < 2) return "Add two or more players.";
    if (this.#teamOf(this.#players[0])) return "Tap a team to change it.";
    return this.#game === "blurt" && count > (this.#chosen.junior ? 6 : 4)
      ? "So many play in teams: choose them, or the host will."
      : "";
  }

  #player(name, phones) {
    const team = this.#teamOf(name);
    const phone = Object.entries(phones).find(([owner]) => same(owner, name))?.[1];
    const shift = this.#doing(() => this.#shifts.set(name, (this.#shifts.get(name) ?? 0) + 1));
    const remove = this.#doing(() => (this.#players = this.#players.filter((other) => other !== name)));
    return html(
      "li",
      { class: classes(phone, this.#game === "solo" && name !== this.#players[0] && "out"), "data-key": `+${name}` },
      team > 0 && button(`Team ${team}`, shift, { class: ["", "red", "yellow", "blue", "green"][team] }),
      html("span", {}, name),
      phone && html("small", {}, phone === "offline" ? "offline" : "phone"),
      button("×", remove, { "aria-label": `Remove ${name}` }),
    );
  }

  draw(phones) {
    const toggle = (label, on, change) => button(label, this.#doing(change), { "aria-pressed": String(on) });
    const row = (label, buttons) =>
      html("div", { class: "setting", role: "group", "aria-label": label }, html("span", {}, label), buttons);
    const settings = this.#here(SETTINGS).map(([name, label, , choices]) => {
      const values = Object.keys(choices).sort((a, b) => (name === "teams" ? a - b : 0));
      const pick = (value) =>
        toggle(choices[value], (this.#chosen[name] ?? "") === value, () => (this.#chosen[name] = value));
      return row(label, values.map(pick));
    });
    const switches = this.#here(SWITCHES).map(([name, label]) =>
      toggle(label, Boolean(this.#chosen[name]), () => (this.#chosen[name] = !this.#chosen[name])),
    );
    const games = Object.entries(GAMES).map(([game, label]) =>
      toggle(label, game === this.#game, () => (this.#game = game)),
    );
    const few = this.#game !== "solo" && this.#players.length < 2;
    return html(
      "section",
      { class: "setup" },
      html("div", { class: "games" }, games, html("p", {}, ABOUT[this.#game])),
      html(
        "ul",
        { class: "players" },
        this.#players.map((name) => this.#player(name, phones)),
      ),
      nameForm(
        "Add",
        this.#doing((name) => {
          this.#typed.push(name);
          this.#add(name);
        }),
      ),
      html("div", { class: "settings" }, settings, switches.length > 0 && row("Extras", switches)),
      html(
        "footer",
        {},
        button("Start", () => this.#start(), { class: "big", disabled: few }),
        html("p", {}, this.#advice()),
      ),
    );
  }
}
