// A phone that is not playing yet: it gives the code and a name, and then waits for its game.

import { button, html } from "./dom.js";
import { post } from "./link.js";
import { logo, pawn } from "./pawns.js";
import { steadyButton } from "./steady.js";
import { browser, tab } from "./storage.js";

const prompt = (text) => html("p", { class: "prompt", "aria-live": "polite", "data-key": "prompt" }, text);
const note = (text) => html("p", { class: "aside", "data-key": "aside" }, text);

function form(label, attributes, action, take) {
  const onsubmit = (event) => {
    event.preventDefault();
    document.activeElement.blur(); // The keyboard would hide a refusal.
    take(event.target.elements.field.value.trim());
  };
  return html(
    "form",
    { onsubmit, "data-key": label },
    html("label", {}, label, html("input", { name: "field", required: true, autocomplete: "off", ...attributes })),
    html("button", { class: "big" }, action),
  );
}

// A request for a seat is kept until it is answered. The game may have granted it, and the answer have been lost.
const unanswered = () => JSON.parse(browser.get("request"));

function request(name) {
  const attempt = unanswered()?.attempt ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  browser.set("request", JSON.stringify({ name, attempt }));
  return { name, attempt };
}

export class Joining {
  #code = new URLSearchParams(location.search).get("code");
  #offer; // the free seats
  #name = ""; // the last that was typed, to be put right if it is refused
  #step = "choosing"; // or "microphone", "asking"
  #goOn; // ends the wait for the microphone

  // `attempt` and `answered` keep the page's complaint. `seated(token)` ends the joining.
  constructor({ microphone, attempt, answered, seated, draw }) {
    Object.assign(this, { microphone, attempt, answered, seated, draw });
  }

  // It is told until the phone has a seat again.
  lose(why) {
    tab.set("lost", why);
    this.#offer = null;
  }

  async look() {
    if (!this.#code) return;
    try {
      this.#offer = await post("/seats", { code: this.#code });
      history.replaceState(null, "", `?code=${encodeURIComponent(this.#code)}`); // One that was typed outlasts a reload.
      this.answered();
      if (unanswered() && this.#step === "choosing") await this.#ask(unanswered().name);
    } catch (error) {
      if (error.status === 403) this.#code = this.#offer = null; // Asking again would use up the guesses.
      this.answered(error);
    }
  }

  // The microphone comes first, for the game may begin the moment that the last seat is taken.
  async #choose(name) {
    if (this.#step !== "choosing") return;
    if (this.#offer.microphone) {
      this.#step = "microphone";
      await new Promise((goOn) => this.microphone.start().then((this.#goOn = goOn)));
    }
    await this.#ask(name);
  }

  #ask(name) {
    this.#step = "asking";
    this.draw();
    return this.attempt(async () => {
      try {
        const { token } = await post("/join", { code: this.#code, ...request(name) });
        this.#name = "";
        tab.set("lost", null);
        this.seated(token);
        browser.set("request", null);
      } catch (error) {
        if (error.status) browser.set("request", null);
        this.microphone.stop();
        throw error;
      } finally {
        this.#step = "choosing";
      }
    });
  }

  page() {
    const lost = tab.get("lost");
    return [logo(), lost && html("p", { class: "lost", role: "alert", "data-key": "lost" }, lost), this.#question()];
  }

  #question() {
    if (!this.#code) {
      const take = (typed) => this.attempt(() => ((this.#code = typed), this.look()));
      return form("The code on the big screen", { autocapitalize: "characters", maxlength: 6 }, "Next", take);
    }
    if (!this.#offer) return prompt("Looking for the game…");
    if (this.#step === "asking") return prompt("Taking your seat…");
    if (this.#step === "microphone")
      return [
        prompt("Allow the microphone, so that the host can hear you."),
        steadyButton("Join without it", () => this.#goOn()),
      ];
    const { seats, expected, any_name, no_room, playing } = this.#offer;
    const free = [...seats, ...expected.map((name) => ({ name, colour: "" }))].map(({ name, colour }) =>
      steadyButton([pawn(colour), name], () => this.#choose(name), {
        class: "free",
        "aria-label": name,
        "data-key": `+${name}`,
      }),
    );
    const attributes = { maxlength: 40, autocapitalize: "words", value: this.#name };
    return [
      prompt(free.length || any_name ? "Who are you?" : no_room),
      free.length > 0 && html("div", { class: "seats", "data-key": "seats" }, free),
      any_name
        ? [
            playing && note("A game is on. A new player joins it after this turn."),
            form("Your name", attributes, "Join", (name) => this.#choose((this.#name = name))),
          ]
        : note(free.length ? no_room : "Keep this page open: it will ask for your name when there is room."),
    ];
  }
}

// It has a name, and no seat in the game.
export function waiting({ name, standing: { joining, late, no_room }, microphone }, enter) {
  const [news, more] = joining
    ? ["You join after this turn.", microphone && "Keep this page open, and the phone near you."]
    : !late
      ? ["You're in! The game starts from the big screen."]
      : no_room
        ? [no_room, "Stay here, and you can play the next game."]
        : ["A game is being played without you."];
  return [
    html("h1", { class: "guest-name", "data-key": "guest name" }, name),
    html("div", { class: "guest", "data-key": "guest" }, pawn("")),
    prompt(news),
    more && note(more),
    late && !no_room && steadyButton("Join after this turn", enter, { class: "big", "data-key": "enter" }),
  ];
}

export const elsewhere = () => [
  logo(),
  prompt("Your seat is open in another tab."),
  button("Play here", () => location.reload(), { class: "big" }),
];

export const looking = () => [logo(), prompt("Looking for the game…")];
