// Puts a phone's state into words: where its player stands, and what the game is waiting for.

import { capitalised } from "./dom.js";
import { standing } from "./pawns.js";

export const RACES = { turn: "", "tie-break": "Tie-break", showdown: "Showdown", takeover: "Takeover" };
export const SIDELINED = {
  out: "You sit this one out. Keep quiet!",
  reader: "You are the Reader. Keep quiet!",
  silenced: "Silenced until the next Definition.",
};
const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];
const MOST_NAMED = 3;

export const racing = ({ game, stage, paused }) => game !== "bleff" && stage in RACES && !paused;

function place({ pawns }, { square }) {
  const level = pawns.filter((other) => other.square === square).length > 1;
  return `${level ? "joint " : ""}${PLACES[pawns.filter((other) => other.square > square).length]}`;
}

export function position(state) {
  const { game, finish, seat, pawns, players } = state;
  const own = pawns.find(({ colour }) => colour === seat.colour);
  if (game === "solo") return `Score ${own.square}`;
  const inTeam = players.filter(({ colour }) => colour === seat.colour).length > 1;
  const colour = capitalised(inTeam ? `${seat.colour} team` : seat.colour);
  return finish ? [inTeam && colour, standing(own), place(state, own)].filter(Boolean).join(" · ") : colour;
}

// What is going on, for when the host has nothing to say to this phone.
export function title({ game, stage, die, finish }) {
  if (stage === "sound check") return "Sound check";
  const name = { blurt: "Blurt", bleff: "Bleff", solo: "Solo practice" }[game] ?? "Voice Blurt";
  return [name, die ? `the die shows ${die}` : finish && `first to square ${finish}`].filter(Boolean).join(" · ");
}

function names(players) {
  const named = players.map(({ name }) => name);
  if (named.length > MOST_NAMED) named.splice(MOST_NAMED - 1, Infinity, `${named.length - MOST_NAMED + 1} others`);
  return [named.slice(0, -1).join(", "), named.at(-1)].filter(Boolean).join(" and ");
}

export function waitingFor({ name, players, stage, tally, paused }) {
  const allAtOnce = stage === "seating" || (stage === "define" && tally);
  const awaited = players.filter(({ status }) => status === "asked" || (allAtOnce && !status));
  const others = awaited.filter((player) => player.name !== name);
  return others.length && !paused ? `Waiting for ${names(others)}.` : "";
}

// For a phone that the host is asking nothing.
export function prompt(state, heard) {
  const { stage, seat, private: own } = state;
  if (racing(state)) {
    if (own.draft !== null) return heard ? "Shout the word!" : "Type the word!";
    return state.answer ? "" : (SIDELINED[seat.status] ?? "Get ready…");
  }
  if (stage === "sound check" && seat.status === "asked") {
    return state.seconds_left === null ? "Your turn! Wait for the host, then shout:" : "Now! Shout it:";
  }
  const waiting = waitingFor(state);
  if (stage === "seating") return `You're in! ${waiting}`;
  if (stage === "sound check") return `Keep quiet, please. ${waiting}`;
  if (stage === "bidding" && seat.status === "reader") return `You are the Reader, and do not bid. ${waiting}`;
  const otherwise = {
    lobby: "You're in! The game starts from the big screen.",
    turn: "Get ready…",
    bidding: "Get ready to bid.",
    define: "The host is judging the definitions.",
    choices: "Listen. The votes come next, in turn.",
    over: "Stay seated for the next game.",
  };
  return waiting || otherwise[stage];
}
