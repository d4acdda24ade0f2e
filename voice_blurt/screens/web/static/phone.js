// A phone: takes a seat, then sends sound and shows what is its own.

import { stayAwake } from "./awake.js";
import { button, html, patch } from "./dom.js";
import { Link, post } from "./link.js";
import { Microphone } from "./microphone.js";
import { logo, pawn } from "./pawns.js";
import { drawSeated, follow } from "./seated.js";

const main = document.querySelector("main");
const microphone = new Microphone((packet) => link?.send(packet), draw);
let code = new URLSearchParams(location.search).get("code");
let offer; // the free seats
let joining; // the name, while the browser asks about the microphone
let link;
let state;
let complaint = "";
let elsewhere = false;

// A browser may refuse storage. The seat then lasts as long as the page.
function stored(change) {
  try {
    return change(localStorage);
  } catch {
    return null;
  }
}

async function attempt(action) {
  complaint = "";
  try {
    await action();
  } catch (error) {
    complaint = error.message;
  }
  draw();
}

async function lookForSeats() {
  if (link || elsewhere || !code) return;
  try {
    const first = !offer;
    offer = await post("/seats", { code });
    if (first) complaint = "";
  } catch (error) {
    if (error.status === 403) code = null; // Asking again would use up the guesses.
    if (!offer || !code) complaint = error.message;
  }
  draw();
}

// The microphone comes first, for the game may begin the moment that the last seat is taken.
async function choose(name) {
  joining = name;
  if (offer.microphone) await microphone.start();
  await join();
}

function join() {
  const name = joining;
  joining = null;
  return name && attempt(async () => sit((await post("/join", { code, name })).token));
}

function sit(token) {
  stored((storage) => storage.setItem("token", token));
  link = new Link(token, { recording: () => microphone.state === "on", changed, ended });
}

function changed(next = state) {
  const first = next && !state;
  if (next) follow(state, next);
  if (next?.stage !== state?.stage) complaint = "";
  const wanted = next?.microphone && (first || !state.microphone);
  state = next;
  if (wanted && microphone.state === "off") microphone.start();
  if (state && !state.microphone) microphone.stop();
  draw();
}

function ended(status) {
  link = state = null;
  microphone.stop();
  elsewhere = status === 410;
  if (!elsewhere) stored((storage) => storage.removeItem("token"));
  draw();
  lookForSeats();
}

function form(label, attributes, action, take) {
  const onsubmit = (event) => {
    event.preventDefault();
    take(event.target.elements.field.value.trim());
  };
  return html(
    "form",
    { onsubmit, "data-key": label },
    html("label", {}, label, html("input", { name: "field", required: true, autocomplete: "off", ...attributes })),
    html("button", { class: "big" }, action),
  );
}

function welcome() {
  const prompt = (text) => html("p", { class: "prompt" }, text);
  if (elsewhere) return [prompt("Your seat is open in another tab."), button("Play here", () => location.reload())];
  if (!code && !link) {
    const take = (typed) => attempt(() => ((code = typed), lookForSeats()));
    return form("The code on the big screen", { autocapitalize: "characters", maxlength: 6 }, "Next", take);
  }
  if (link || !offer) return prompt("Looking for the game…");
  if (joining) return [prompt("Allow the microphone, so that the host can hear you."), button("Join without it", join)];
  const seats = offer.seats.map(({ name, colour }) =>
    button([pawn(colour), name], () => choose(name), { class: "free", "aria-label": name, "data-key": `+${name}` }),
  );
  const full = !seats.length && !offer.any_name;
  return [
    prompt(full ? "Every seat has a phone. Add yourself under Players on the big screen." : "Who are you?"),
    html("div", { class: "seats", "data-key": "seats" }, seats),
    form("Your name", { maxlength: 40, autocapitalize: "words" }, "Join", choose),
  ];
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

function draw() {
  const warning = complaint && html("p", { class: "complaint", role: "alert", "data-key": "complaint" }, complaint);
  const leave = () => attempt(() => link.ask("/leave"));
  if (state) drawSeated(main, state, { link, leave, attempt, draw, heard: microphone.state === "on" });
  else patch(main, logo(), welcome());
  patch(document.querySelector("footer"), warning, state && html("div", { role: "status" }, status()));
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden && state?.microphone && microphone.state === "off") microphone.start();
});
setInterval(() => {
  document.body.style.setProperty("--level", microphone.level.toFixed(2));
  document.body.classList.toggle("speaking", microphone.level > 0.3);
}, 100);
setInterval(lookForSeats, 2000);
stayAwake();
const token = stored((storage) => storage.getItem("token"));
if (token) sit(token);
draw();
lookForSeats();
