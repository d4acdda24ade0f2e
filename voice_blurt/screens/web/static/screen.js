// The big screen: draws each view that the game sends.

import { stayAwake } from "./awake.js";
import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { classes, patch } from "./dom.js";
import { passOnKeys } from "./keys.js";
import { arrange } from "./layout.js";
import { die, timer } from "./props.js";
import { confetti, options, scene } from "./scenes.js";
import { showSeats } from "./seats.js";
import { keepKey, Setup, stopped } from "./setup.js";
import { followQuestion, ignoreSecondClicks } from "./steady.js";
import { beginLinesAnywhere, numbered, takesLines, typedLine } from "./typed.js";
import { caption, followVoice, paused, showNotice, wayIn } from "./words.js";

const part = (id) => document.getElementById(id);
const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
const say = (text, question) => send({ say: text, question });

const board = new Board(part("board"));
const setup = new Setup(draw);
const controls = new Controls(part("controls"), part("dialog"), send);
let socket;
let state;

function draw() {
  const { view, phones, join } = state;
  const settingUp = view.stage === "lobby";
  if (!settingUp) setup.close();
  const bare = settingUp || view.stage === "seating" || !view.board.length;
  const wide = settingUp || view.choices.length > 0 || view.finish || ["seating", "over"].includes(view.stage);
  const track = bare ? "bare" : view.game === "bleff" ? "path" : "loop";
  document.body.className = classes(track, wide && "wide", settingUp && "setting-up", view.paused && "paused");
  document.body.dataset.stage = view.stage;
  const again = () => send({ end: true });
  board.show(view);
  patch(part("scene"), settingUp ? setup.draw(state) : scene(view, join, again, () => send({ rematch: true })));
  patch(part("options"), !settingUp && options(view, say));
  patch(part("die"), view.die && die(view));
  patch(part("timer"), view.seconds_left !== null && !settingUp && timer(view));
  showSeats(part("seats"), takesLines(state) ? numbered(view) : view, phones);
  patch(part("caption"), caption(view));
  showNotice(part("notice"), view.notice);
  patch(part("way-in"), wayIn(state));
  patch(part("typed"), takesLines(state) && typedLine(view, send));
  patch(part("confetti"), view.stage === "over" && view.winner && !settingUp && confetti());
  patch(part("pause"), view.paused && paused(view, say));
  controls.show(state);
  arrange(part("scene"));
  followVoice(part("caption"), view);
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket.onmessage = (event) => {
    patch(part("link"));
    const before = state;
    state = JSON.parse(event.data);
    keepKey(state);
    if (before) followQuestion(before.view, state.view);
    draw();
  };
  socket.onclose = () => {
    const advice =
      "Waiting for the game. If it is running, open the whole address that it printed, on at most four screens.";
    patch(part("link"), state ? stopped(state) : advice);
    setTimeout(connect, 1000);
  };
}

// The newest things that the page needs. A browser that cannot even parse it never gets here.
if (CSS.supports("selector(:has(a))") && CSS.supports("translate", "0") && Object.hasOwn) {
  part("too-old").remove();
  addEventListener("resize", () => state && draw());
  passOnKeys(() => state?.view, send);
  beginLinesAnywhere(part("typed"));
  ignoreSecondClicks();
  stayAwake();
  connect();
}
