// Each colour has a shape of its own, for those who cannot tell the colours apart.

import { html, svg } from "./dom.js";

export const SHAPES = {
  red: "M0-17a17 17 0 1 0 .01 0z",
  yellow: "M0-20 7-9 20-5 12 6 13 18 0 14-13 18-12 6-20-5-7-9z",
  blue: "M-15-15h30v30h-30z",
  green: "M0-20 20 15h-40z",
  orange: "M0-21 19 0 0 21-19 0z",
  purple: "M0 19C-30-2-15-25 0-12 15-25 30-2 0 19z",
};

export const figure = (colour) =>
  svg(
    "g",
    { class: `figure ${colour}` },
    svg("path", { class: "body", d: SHAPES[colour] ?? SHAPES.red }),
    svg("path", { class: "eyes", d: "M-5-3v2M5-3v2" }),
    svg("path", { class: "mouth", d: "M-4.5 4h9a4.5 4.5 0 0 1-9 0z" }),
  );

export const pawn = (colour) =>
  svg("svg", { class: "pawn", viewBox: "-24 -24 48 48", role: "img", "aria-label": colour }, figure(colour));

export const standing = ({ square }) => (square ? `Square ${square}` : "On Start");

export const logo = () => html("p", { class: "logo" }, html("span", {}, "Voice"), " ", html("b", {}, "Blurt!"));
