// The host's dialogs. Each opens with the focus on its harmless choice, and the game is paused for as long as it is up.

import { button, fillIn, patch } from "./dom.js";
import { restAfterATap } from "./steady.js";

const PAUSE_MAY_TAKE_MS = 5000; // After that, a pause is somebody else's.

export class Dialog {
  #node;
  #send;
  #state;
  #content = null;
  #askedAt = null; // the question during which a pause was last asked for, until it comes
  #held = false; // the game has been seen paused under this dialog
  #resumeBy = 0; // while a pause is ours to end
  #resumed = null; // the pause that we last ended, which may still be on the page

  constructor(node, send) {
    this.#node = node;
    this.#send = send;
    node.addEventListener("close", () => this.#closed());
  }

  // `content(state)` marks its harmless choice with `autofocus`.
  open(content) {
    this.#content = content;
    this.#held = false;
    patch(this.#node);
    patch(this.#node, content(this.#state));
    this.#node.showModal();
    this.show(this.#state);
  }

  close = () => {
    restAfterATap(); // or the second half of a double click would land on whatever is underneath
    this.#node.close();
  };

  // The game is being left, so there is no pause to end.
  closeForGood() {
    this.#resumeBy = 0;
    this.close();
  }

  closer = (label, attributes) => button(label, this.close, { "data-key": "close", ...attributes });

  show(state = this.#state) {
    this.#state = state;
    const { view } = state;
    const paused = view.paused && view.question !== this.#resumed;
    if (!this.#node.open) return this.#resume(view, paused);
    if (this.#held && !paused) return this.close(); // Somebody said "carry on", and the room must see the game.
    this.#held = paused;
    this.#pause(view);
    patch(this.#node, this.#content(state));
    fillIn(this.#node);
  }

  #pause(view) {
    if (view.paused) this.#askedAt = null;
    if (!view.commands.includes("pause") || this.#askedAt === view.question) return;
    this.#askedAt = view.question;
    this.#resumeBy = Infinity;
    this.#send({ say: "pause" });
  }

  #closed() {
    if (this.#node.open) return; // It has been opened again already.
    if (this.#resumeBy) this.#resumeBy = this.#held && !this.#state.view.paused ? 0 : Date.now() + PAUSE_MAY_TAKE_MS;
    this.show();
  }

  #resume(view, paused) {
    if (Date.now() > this.#resumeBy) {
      this.#resumeBy = 0;
      this.#askedAt = null;
    } else if (paused && view.commands.includes("carry on")) {
      this.#resumeBy = 0;
      this.#askedAt = null;
      this.#resumed = view.question;
      this.#send({ say: "carry on" });
    }
  }
}
