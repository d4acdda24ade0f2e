// Blurt's loop runs round the edge of the screen, and Bleff's path along the top. Ten units are one rem.

import { classes, patch, svg } from "./dom.js";
import { figure, SHAPES } from "./pawns.js";

const TRACKS = {
  blurt: "M92 36H868a56 56 0 0 1 56 56V308a56 56 0 0 1-56 56H92a56 56 0 0 1-56-56V92a56 56 0 0 1 56-56z",
  bleff: "M22 38q57.25-16 114.5 0t114.5 0t114.5 0t114.5 0t114.5 0t114.5 0t114.5 0t114.5 0",
};
const HOP_MS = 190;
const still = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  #squares = new Map(); // where each colour is drawn, which trails where it is
  #view;
  #laid = "";
  #centres = [];

  constructor(node) {
    this.track = node.appendChild(svg("g"));
    this.pawns = node.appendChild(svg("g"));
    setInterval(() => this.#hop(), HOP_MS);
  }

  show(view) {
    this.#view = view;
    const layout = JSON.stringify([view.game, view.board]);
    if (layout !== this.#laid) {
      this.#laid = layout;
      this.#squares.clear();
      this.#lay(view);
    }
    for (const pawn of view.pawns) {
      if (still.matches || !this.#squares.has(pawn.colour)) this.#squares.set(pawn.colour, this.#goal(pawn));
    }
    this.#draw();
  }

  #goal = (pawn) => Math.max(0, Math.min(pawn.square, this.#view.board.length));

  #lay({ game, board }) {
    this.#centres = [];
    const d = TRACKS[game];
    if (!d || !board.length) return patch(this.track);
    const colours = game === "bleff" ? [...board, "goal"] : board;
    const path = svg("path", { class: "rail", d });
    const step = path.getTotalLength() / colours.length;
    this.#centres = colours.map((_, square) => path.getPointAtLength((square + 0.5) * step));
    const tiles = colours.map((colour, square) => {
      const { x, y } = this.#centres[square];
      const label = square === 0 ? "GO" : colour === "goal" ? "★" : square;
      const dashes = { "stroke-dasharray": `${step - 3} 9999`, "stroke-dashoffset": -(square * step + 1.5) };
      return svg(
        "g",
        { class: classes("square", square === 0 ? "start" : colour || "plain") },
        svg("path", { class: "tile", d, ...dashes }),
        SHAPES[colour]
          ? svg("path", { class: "mark", d: SHAPES[colour], transform: `translate(${x} ${y}) scale(.5)` })
          : svg("text", { x, y }, label),
        colour === "goal" && svg("text", { class: "banner", x: 950, y: 8 }, "GRAN BLEFF"),
      );
    });
    patch(this.track, path, tiles);
  }

  #hop() {
    const moving = this.#view?.pawns.filter((pawn) => this.#squares.get(pawn.colour) !== this.#goal(pawn));
    for (const pawn of moving ?? []) {
      const at = this.#squares.get(pawn.colour);
      const way = this.#goal(pawn) - at;
      this.#squares.set(pawn.colour, at + Math.sign(way) * (Math.abs(way) > 8 ? 3 : 1));
    }
    if (moving?.length) this.#draw();
  }

  #draw() {
    const pawns = this.#centres.length ? this.#view.pawns : [];
    const tile = (pawn) => this.#squares.get(pawn.colour) % this.#centres.length;
    const alone = this.#view.game === "bleff" ? 0.95 : 1.25;
    const drawn = pawns.map((pawn) => {
      const crowd = pawns.filter((other) => tile(other) === tile(pawn));
      const angle = (2 * Math.PI * crowd.indexOf(pawn)) / crowd.length + (crowd.length === 2 ? 0.9 : 0.5);
      const spread = crowd.length > 1 ? 11 + 1.8 * crowd.length : 0;
      const { x, y } = this.#centres[tile(pawn)];
      const place = `translate(${x + spread * Math.cos(angle)}px, ${y + spread * Math.sin(angle)}px)`;
      const square = this.#squares.get(pawn.colour);
      return svg(
        "g",
        {
          class: classes("piece", square !== this.#goal(pawn) && "hopping"),
          style: `transform: ${place} scale(${crowd.length > 1 ? 1.02 - 0.06 * crowd.length : alone})`,
          "data-key": pawn.colour,
          "data-square": square,
        },
        figure(pawn.colour),
      );
    });
    patch(this.pawns, drawn);
  }
}
