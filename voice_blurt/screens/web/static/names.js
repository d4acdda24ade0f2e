// Names are shortened rather than made small, and never so that two of them look alike.

const IN_SENTENCES = 11; // ems

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;

export const emsOf = (text) => ruler.measureText(text).width / 100;

// As much of `head` as leaves room for `tail`: whole words, if they say enough.
function cut(head, tail, ems) {
  const fits = (text) => emsOf(text + tail) <= ems;
  const words = head.split(" ");
  while (words.length && !fits(words.join(" "))) words.pop();
  if (words.join(" ") === head || words.join(" ").length > 3) return words.join(" ") + tail;
  const letters = [...head];
  while (letters.length > 1 && !fits(`${letters.join("")}…`)) letters.pop();
  return `${letters.join("").trim()}…${tail}`;
}

// Ever less natural, and the last is always distinct.
function forms({ name, seat }, ems) {
  if (emsOf(name) <= ems) return Array(4).fill(name);
  const [first, ...others] = name.split(" ");
  const letters = [...name];
  const ending = `…\u2060${letters.splice(-3).join("").trim()}`; // The joiner keeps it on one line.
  return [
    cut(name, "", ems),
    others.length ? cut(first, ` ${[...others.pop()][0]}.`, ems) : cut(name, "", ems),
    cut(letters.join(""), ending, ems).replace("……", "…"),
    cut(first, ` #${seat}`, ems),
  ];
}

function shortNames(seats, ems) {
  const all = seats.map((seat) => forms(seat, ems));
  const distinct = (own) => own.find((form) => !all.some((other) => other !== own && other.includes(form)));
  return new Map(seats.map(({ name }, at) => [name, distinct(all[at]) ?? all[at][3]]));
}

let table = "";
const known = new Map(); // by width, for this table: the page is drawn twenty times a second

// Gives `text` with each player's name in it no wider than `ems`.
export function shorten(text, seats, ems = IN_SENTENCES) {
  const seated = JSON.stringify(seats.map(({ name, seat }) => [name, seat]));
  if (seated !== table) known.clear();
  table = seated;
  if (!known.has(ems)) known.set(ems, shortNames(seats, ems));
  const short = known.get(ems);
  if (!short.size) return text;
  const longestFirst = [...short.keys()].sort((one, other) => other.length - one.length);
  const anyName = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return text.replace(new RegExp(anyName, "g"), (name) => short.get(name));
}
