// A phone: takes a seat, then sends sound and shows what is its own.

import { stayAwake } from "./awake.js";
import { button, html, patch } from "./dom.js";
import { elsewhere, Joining, looking, waiting } from "./joining.js";
import { Link } from "./link.js";
import { Microphone } from "./microphone.js";
import { drawSeated, follow } from "./seated.js";
import { steadyButton } from "./steady.js";
import { browser } from "./storage.js";

const main = document.querySelector("main");
const microphone = new Microphone((packet) => link?.send(packet), draw);
const joining = new Joining({ microphone, attempt, answered, seated: joined, draw });
let link;
let state;
let complaint; // an error, which has no `status` if the game did not answer
let inAnotherTab = false;
let newcomer = false; // has given a name, and has yet to get a seat

async function attempt(action) {
  complaint = null;
  try {
    await action();
  } catch (error) {
    if (error.status !== 401) complaint = error; // The link tells of a lost seat.
  }
  draw();
}

// A refusal stays to be read, but "The game does not answer" only while it is true.
function answered(error) {
  if (error || !complaint?.status || complaint.status === 429) complaint = error;
  draw();
}

function joined(token) {
  newcomer = true;
  sit(token);
}

function sit(token) {
  browser.set("token", token);
  const ended = (error) => unseat(token, error);
  link = new Link(token, { recording: () => microphone.state === "on", changed, ended });
}

function changed(next, error) {
  if (!next) return state ? draw() : answered(error);
  follow(state, next);
  if (next.stage !== state?.stage || !complaint?.status) complaint = null;
  const wanted = next.microphone && !state?.microphone;
  newcomer &&= !next.seat;
  // A rematch is between the last game's players, so a guest who came as that game ended must ask to join it.
  if (newcomer && state?.stage === "over" && next.standing.late && !next.standing.no_room) enter();
  state = next;
  if (wanted && microphone.state === "off") microphone.start();
  if (!state.microphone) microphone.stop();
  draw();
}

function unseat(token, { status, message }) {
  link = state = complaint = null;
  microphone.stop();
  if (browser.get("token") === token && status === 401) {
    browser.set("token", null);
    joining.lose(message);
  }
  lookForSeats();
  draw();
}

// A browser has one seat: a tab that is still on the joining page must not take a second.
function lookForSeats() {
  inAnotherTab = !link && Boolean(browser.get("token"));
  if (inAnotherTab) draw();
  else if (!link) joining.look();
}

function status() {
  if (!link.online) return html("p", { class: "bad" }, "Offline. Looking for the game…");
  if (!state.microphone) return html("p", {}, "This game is typed.");
  if (microphone.state === "on") return html("p", { class: "good" }, "Listening. Keep the phone near you.");
  const refused = microphone.state === "refused";
  return [
    html(
      "p",
      { class: "bad" },
      refused ? "No microphone: allow it in the browser's settings, or type." : "The microphone is off.",
    ),
    button("Turn it on", () => microphone.start()),
  ];
}

function leaving({ seat, standing }) {
  const label = standing.joining ? "Don't join" : seat || !standing.late ? "Change seat" : "Change name";
  const leave = () => attempt(() => link.ask("/leave"));
  return standing.may_leave && steadyButton(label, leave, { class: "leave", "data-key": "leave" });
}

function draw() {
  if (state?.seat) drawSeated(main, state, { link, draw, heard: microphone.state === "on" });
  else if (state) patch(main, waiting(state, enter));
  else patch(main, inAnotherTab ? elsewhere() : link ? looking() : joining.page());
  patch(
    document.querySelector("footer"),
    state && leaving(state),
    complaint && html("p", { class: "complaint", role: "alert", "data-key": "complaint" }, complaint.message),
    state && html("div", { role: "status" }, status()),
  );
}

const enter = () => attempt(() => link.ask("/enter"));

// The newest thing that the page needs. A browser that cannot even parse it never gets here.
if (Array.prototype.at) {
  document.getElementById("too-old").remove();
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && state?.microphone && microphone.state === "off") microphone.start();
  });
  addEventListener("storage", ({ key }) => key === "token" && lookForSeats());
  setInterval(() => {
    document.body.style.setProperty("--level", microphone.level.toFixed(2));
    document.body.classList.toggle("speaking", microphone.level > 0.3);
  }, 100);
  setInterval(lookForSeats, 2000);
  stayAwake();
  if (browser.get("token")) sit(browser.get("token"));
  draw();
  lookForSeats();
}
