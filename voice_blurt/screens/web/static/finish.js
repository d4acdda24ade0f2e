// The photo finish: each player's sound on one time axis.

import { classes, html, svg } from "./dom.js";
import { shorten } from "./names.js";
import { pawn } from "./pawns.js";

const BESIDE_A_LANE = 8; // ems for a name

const milliseconds = (seconds) => `${Math.round(seconds * 1000)} ms`;

export function photoFinish({ finish, seats, definition, answer }) {
  const across = (seconds) => `${(100 * Math.max(0, Math.min(1, seconds / (finish.seconds || 1)))).toFixed(2)}%`;
  const winners = finish.lanes.filter((lane) => lane.won);
  const first = Math.min(...(winners.length ? winners : finish.lanes).map((lane) => lane.began));
  const seatOf = (lane) => seats.find((seat) => seat.seat === lane.seat) ?? { name: `Seat ${lane.seat}`, colour: "" };
  const tie = winners.length > 1;
  const verdict = winners.length === 1 ? `${shorten(seatOf(winners[0]).name, seats)} by ` : "Too close to call: ";
  const lanes = finish.lanes.map((lane) => {
    const { name, colour } = seatOf(lane);
    const gap = lane.began - first;
    const behind = `${gap < 0 ? "−" : "+"}${milliseconds(Math.abs(gap))}`;
    return html(
      "div",
      { class: classes("lane", colour, lane.won && "won") },
      html("p", { class: "runner" }, pawn(colour), shorten(name, seats, BESIDE_A_LANE)),
      html(
        "div",
        { class: "trace" },
        html("i", { class: "margin", style: `left: ${across(first)}; width: ${across(finish.margin)}` }),
        sound(lane.levels),
        html("i", { class: "onset", style: `left: ${across(lane.began)}` }),
      ),
      html(
        "p",
        { class: "result" },
        html("b", {}, lane.won ? (tie ? "tie" : "first") : behind),
        html("span", {}, lane.text && `“${lane.text}”`),
      ),
    );
  });
  const step = [0.1, 0.25, 0.5, 1].find((one) => finish.seconds / one <= 6) ?? finish.seconds / 4;
  const ticks = Array.from({ length: Math.floor(finish.seconds / step) + 1 }, (_, tick) =>
    html("span", { style: `left: ${across(tick * step)}` }, `${+(tick * step).toFixed(2)} s`),
  );
  const words = definition.split(/\s+/);
  return html(
    "section",
    { class: classes("finish", lanes.length > 3 && "many"), "data-key": "finish" },
    html(
      "h1",
      {},
      html("span", { class: "tag" }, "Photo finish"),
      verdict,
      html("em", {}, milliseconds(finish.margin)),
    ),
    lanes,
    html("div", { class: "lane" }, html("div", { class: "axis" }, ticks)),
    html(
      "p",
      { class: "reached" },
      `${words.slice(0, finish.words_read).join(" ")} `,
      html("mark", {}, answer || "blurt!"),
      " ",
      html("span", {}, words.slice(finish.words_read).join(" ")),
    ),
  );
}

function sound(levels) {
  const bars = levels.map((level, at) => `M${at + 0.5} ${-Math.max(0.02, level)}V${Math.max(0.02, level)}`);
  const box = { viewBox: `0 -1.1 ${levels.length || 1} 2.2`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg("svg", box, svg("path", { d: bars.join("") }));
}
