// The die and the sand timer.

import { classes, html, svg } from "./dom.js";

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

// Its key is new with each roll, so that it tumbles even to the same number.
export const die = ({ die: roll, rolls }) =>
  svg(
    "svg",
    { class: "die", viewBox: "0 0 100 100", role: "img", "aria-label": `The die shows ${roll}`, "data-key": rolls },
    svg("rect", { x: 4, y: 4, width: 92, height: 92, rx: 20 }),
    PIPS[roll - 1].map((at) => svg("circle", { cx: 27 + 23 * (at % 3), cy: 27 + 23 * Math.floor(at / 3), r: 9 })),
  );

const GLASS = "M10 8h50C60 34 39 40 38 50 39 60 60 66 60 92H10C10 66 31 60 32 50 31 40 10 34 10 8z";

export function timer({ seconds, seconds_left: left, paused }) {
  const share = Math.max(0, Math.min(1, left / (seconds || left || 1)));
  const above = 34 * Math.sqrt(share); // The glass narrows, so the last of the sand falls away fastest.
  const below = 32 * (1 - Math.sqrt(share));
  const whole = Math.ceil(Math.max(0, left));
  return html(
    "div",
    { class: classes("timer", left <= Math.min(10, seconds / 3) && "hurry"), role: "timer", "data-key": "timer" },
    svg(
      "svg",
      { viewBox: "0 0 70 100" },
      svg("clipPath", { id: "glass" }, svg("path", { d: GLASS })),
      svg(
        "g",
        { class: "sand", "clip-path": "url(#glass)" },
        svg("rect", { y: (50 - above).toFixed(1), width: 70, height: above.toFixed(1) }),
        svg("path", { d: `M0 99V${(97 - below).toFixed(1)}l35-${(8 - 3 * share).toFixed(1)} 35 8V99z` }),
        share > 0 && !paused && svg("path", { class: "stream", d: "M35 50V92" }),
      ),
      svg("path", { class: "glass", d: GLASS }),
      svg("path", { class: "frame", d: "M6 6H64M6 94H64" }),
    ),
    html("b", { "data-key": whole }, whole),
  );
}
