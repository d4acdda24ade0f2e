// The row of players: who is being heard, and how each stands.

import { classes, html, patch } from "./dom.js";
import { emsOf, shorten } from "./names.js";
import { pawn } from "./pawns.js";

const STATUSES = { out: "sits out", reader: "Reader", silenced: "silenced", asked: "your turn", ready: "ready ✓" };
const COORDINATOR = { reader: "coordinator" };

// In rem, as in seats.css: the row, what a seat of each size needs beside its name, and the name's type.
const ROW = 93.2;
const BESIDE_NAME = { roomy: 10.2, full: 5.4, crowded: 6.6 };
const [LEAST, LARGEST] = [1.5, 2.1];

export function showSeats(row, view, phones) {
  const count = view.seats.length;
  const size = count > 6 ? "crowded" : count > 4 ? "full" : "roomy";
  const columns = count > 6 ? Math.ceil(count / 2) : Math.max(4, count);
  const room = ROW / columns - BESIDE_NAME[size];
  const names = view.seats.map((seat) => shorten(seat.name, view.seats, room / LEAST));
  const type = size === "crowded" ? LEAST : Math.min(LARGEST, ...names.map((name) => room / emsOf(name)));
  row.className = size;
  row.style.cssText = `--columns: ${columns}; --name: ${Math.max(LEAST, type)}rem`;
  patch(
    row,
    view.seats.map((one, at) => seat(one, names[at], view, phones)),
  );
}

function seat(seat, name, view, phones) {
  const phone = Object.hasOwn(phones, seat.name) ? phones[seat.name] : null;
  const status = (view.game === "bleff" && COORDINATOR[seat.status]) || STATUSES[seat.status];
  const seating = view.stage === "seating" && (phone ? "seated ✓" : !status && "waiting");
  const note = phone === "offline" ? "phone offline" : seat.heard ? `“${seat.heard}”` : seating || status;
  const square = view.pawns.find((one) => one.colour === seat.colour)?.square;
  const key = seat.key && html("kbd", { title: "This player's key" }, seat.key);
  return html(
    "li",
    {
      class: classes("seat", seat.colour, seat.status, seat.speaking && "speaking", phone === "offline" && "offline"),
      "data-key": seat.seat,
    },
    pawn(seat.colour),
    html("b", { class: "name", title: seat.name }, name),
    html("span", { class: "note" }, key, note || (phone === "typing" && "typing only")),
    html("span", { class: "score" }, square),
    html("i", { class: "meter", style: `transform: scaleX(${seat.level.toFixed(2)})` }),
  );
}
