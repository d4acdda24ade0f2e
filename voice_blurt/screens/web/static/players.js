// The Players panel: who is playing, and at what level, and who joins or leaves after this turn.

import { capitalised, html } from "./dom.js";
import { pawn, standing } from "./pawns.js";
import { invitation } from "./scenes.js";
import { list } from "./setup-controls.js";
import { steadyButton } from "./steady.js";

export class Players {
  #dialog;
  #send;
  #newcomer = ""; // who is being asked for a team

  constructor(dialog, send) {
    this.#dialog = dialog;
    this.#send = send;
  }

  open() {
    this.#newcomer = "";
    this.#dialog.open((state) => this.#draw(state));
  }

  #draw({ view, phones, join }) {
    const waiting = view.roster?.waiting ?? [];
    const names = [...[...view.seats, ...waiting].map(({ name }) => name), ...view.joining, ...Object.keys(phones)];
    const rows = [...new Set(names)].map((name) => this.#row(name, view, phones));
    const mayJoin = view.roster && !view.no_room;
    if (!mayJoin || !view.roster.teams.length) this.#newcomer = "";
    const panel = html(
      "section",
      { "data-key": "panel" },
      html("ul", {}, rows),
      mayJoin ? this.#form(view.roster.teams) : view.roster && html("p", { "data-key": "full" }, view.no_room),
      this.#newcomer && this.#teams(view.roster.teams),
      html("p", { role: "status", "data-key": "answer" }, view.roster && view.notice),
    );
    return [
      html("header", {}, html("h2", {}, "Players"), this.#dialog.closer("Close", { autofocus: !mayJoin })),
      panel,
      join && !this.#newcomer && html("aside", { "data-key": "invitation" }, invitation(join)),
    ];
  }

  #row(name, { seats, roster }, phones) {
    const seat = seats.find((each) => each.name === name);
    const promise = roster?.waiting.findLast((each) => each.name === name);
    const colour = promise?.colour ?? seat?.colour;
    const phone = Object.hasOwn(phones, name) && phones[name];
    const action = (label, described, message) =>
      steadyButton(label, () => this.#send(message), { "aria-label": described, "data-key": label });
    const level = (seat || promise) && roster?.levels.length > 0 && this.#level(name, roster);
    const undone = `${name} ${promise?.leaving ? "stays" : "does not join"}`;
    return html(
      "li",
      { "data-key": `+${name}` },
      colour && pawn(colour),
      html("b", { title: name }, name),
      promise && html("span", {}, promise.leaving ? "leaving" : "joining"),
      level,
      phone && action(level ? "Free phone" : `Free phone (${phone})`, null, { free: name }), // The name needs room.
      promise
        ? action("Cancel", undone, { change: promise, withdrawn: true })
        : roster && seat && action("Leave", `${name} leaves`, { change: { name, leaving: true, colour: null } }),
    );
  }

  #level(name, { levels, chosen }) {
    const choices = [["", "Usual"], ...levels.map((level) => [level, capitalised(level)])];
    const pick = (level) => this.#send({ name, level });
    const attributes = { "aria-label": `Level: ${name}`, "data-key": "level" };
    return list(choices, new Map(chosen).get(name) ?? "", pick, attributes);
  }

  #form(teams) {
    const onsubmit = (event) => {
      event.preventDefault();
      const name = event.target.elements.player.value.trim();
      if (name && teams.length) this.#askForTeam(name);
      else if (name) this.#join(name, null);
    };
    const box = { name: "player", maxlength: 40, placeholder: "Name", "aria-label": "Name", autocomplete: "off" };
    return html(
      "form",
      { id: "newcomer", onsubmit, "data-key": "name" },
      html("input", { ...box, autofocus: true, oninput: () => this.#askForTeam("") }),
      html("button", {}, "Join"),
    );
  }

  // The focus stays in the name's box, so a second Enter chooses nothing.
  #teams(teams) {
    const choice = (team) =>
      steadyButton(
        [pawn(team.colour), html("b", {}, team.name), html("span", {}, standing(team))],
        () => this.#join(this.#newcomer, team.colour),
        { "data-key": team.colour },
      );
    const question = html("p", { role: "status" }, `Which team does ${this.#newcomer} join?`);
    return html("div", { class: "teams", "data-key": "teams" }, question, teams.map(choice));
  }

  #askForTeam(name) {
    this.#newcomer = name;
    this.#dialog.show();
  }

  #join(name, colour) {
    this.#send({ change: { name, leaving: false, colour } });
    const form = document.getElementById("newcomer");
    form.reset();
    form.elements.player.focus();
    this.#askForTeam("");
  }
}
