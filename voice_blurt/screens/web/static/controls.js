// The host's buttons.

import { button, capitalised, html, patch } from "./dom.js";
import { invitation } from "./scenes.js";
import { nameForm } from "./setup.js";
import { steadyButton } from "./steady.js";

const IN_DIALOGS = ["join", "leave", "new player", "i'm leaving", "quit"];

export class Controls {
  #open = null;

  constructor(bar, dialog, send, redraw) {
    Object.assign(this, { bar, dialog, send, redraw });
  }

  show(state) {
    const { commands } = state.view;
    const opener = (label, content) => button(label, () => this.#ask(content), { "data-key": label });
    const everyday = commands.filter((command) => !IN_DIALOGS.includes(command));
    patch(
      this.bar,
      everyday.map((say) => steadyButton(capitalised(say), () => this.send({ say }), { "data-key": say })),
      html("span", { class: "way-in", "data-key": "gap" }, wayIn(state)),
      (state.view.stage !== "lobby" || state.join) && opener("Players", this.#players),
      document.fullscreenEnabled && button("Full screen", toggleFullScreen, { "data-key": "full" }),
      commands.includes("quit") && opener("Quit", this.#quit),
    );
    if (this.dialog.open) patch(this.dialog, this.#open(state));
  }

  #ask(content) {
    this.#open = content;
    this.dialog.showModal();
    this.redraw();
  }

  #close = (label) => button(label, () => this.dialog.close(), { "data-key": "close" });

  #quit = () => {
    const quit = () => {
      this.send({ say: "quit" });
      this.dialog.close();
    };
    return [html("h2", {}, "Stop the game?"), html("p", {}, button("Stop", quit), this.#close("Play on"))];
  };

  #players = ({ view, phones, join }) => {
    const seated = [...view.seats.map((seat) => seat.name), ...view.joining];
    const rows = [...new Set([...seated, ...Object.keys(phones)])].map((name) => {
      const phone = Object.hasOwn(phones, name) && phones[name];
      const mayLeave = seated.includes(name) && view.commands.includes("leave");
      return html(
        "li",
        { "data-key": `+${name}` },
        html("b", {}, name),
        view.joining.includes(name) && html("small", {}, "after this turn"),
        phone && steadyButton(`Free phone (${phone})`, () => this.send({ free: name })),
        mayLeave && steadyButton("Leave", () => this.send({ leave: name }), { "aria-label": `${name} leaves` }),
      );
    });
    return [
      html("h2", {}, "Players"),
      html("ul", {}, rows),
      view.commands.includes("join") && nameForm("Join", (name) => this.send({ join: name })),
      join && html("div", { "data-key": "invitation" }, invitation(join)),
      this.#close("Close"),
    ];
  };
}

// So that a late guest needs nobody's help.
function wayIn({ view, join }) {
  if (!join || ["lobby", "seating"].includes(view.stage)) return "";
  const { origin, searchParams } = new URL(join.url);
  return `Join: ${origin}, code ${searchParams.get("code")}`;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
