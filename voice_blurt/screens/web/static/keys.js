// The laptop's keys, which come to this page while it is in front.

const REPEAT_MS = 100; // between two strokes of a held key that are passed on: under ONE_PRESS in player_keys.py

// Until a typed game's line has been begun, the host's keys work in it.
const typing = ({ target }) =>
  document.querySelector("dialog[open]") || target.matches("input:not(#typed :placeholder-shown), select, textarea");

// The host's. In a game Space presses no button, as the focus is wherever the last click left it.
export function obeyKeys(controls) {
  const isPause = (event) => event.key === " " && controls.playing && !typing(event);
  addEventListener("keyup", (event) => isPause(event) && event.preventDefault());
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (key === "enter" && event.repeat) event.preventDefault(); // A held key presses its button once.
    if (key === "?" && controls.playing && !typing(event)) {
      event.preventDefault();
      if (!event.repeat) controls.give("hint");
    }
    const undoing = (event.ctrlKey || event.metaKey) && ["z", "y"].includes(key) && !typing(event);
    if (!undoing && !isPause(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (!undoing) controls.togglePause();
    else controls.give(key === "y" || event.shiftKey ? "put it back" : "undo");
  });
}

// The players'. The game decides what they do.
export function passOnKeys(currentView, send) {
  let passedAt = 0;
  addEventListener("keydown", (event) => {
    const view = currentView();
    if (!view || view.paused || event.ctrlKey || event.metaKey || event.altKey) return;
    if (typing(event)) return;
    const key = event.key === "Tab" ? "\t" : event.key.toLowerCase();
    if (key === "\t" ? !view.check : !view.seats.some((seat) => seat.key && seat.key === key)) return;
    event.preventDefault();
    if (event.repeat && event.timeStamp - passedAt < REPEAT_MS) return;
    passedAt = event.timeStamp;
    send({ press: key });
  });
}
