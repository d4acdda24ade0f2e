// The names on the set-up page, each with the pawn that it will have. Those who share a colour are a team.

import { button, capitalised, classes, html } from "./dom.js";
import { shorten } from "./names.js";
import { pawn } from "./pawns.js";
import { form, list, refusal, toggle } from "./setup-controls.js";

const HINT = "Who is playing? Add the names, going round the table.";

const NAME_EMS = { few: 9.5, many: 4.8 }; // the room for a name in the list's two columns, or three

const same = (name, other) => name.toLowerCase() === other.toLowerCase();

export const nameField = (requests) => [
  form(
    { "data-key": "name" },
    (name) => requests.edit("players", { add: name }),
    html("input", { name: "player", placeholder: "Name", "aria-label": "Name", autocomplete: "off" }),
    html("button", {}, "Add"),
  ),
  refusal(requests.refusals.players),
];

export function players(setup, phones, requests) {
  const edit = (change) => requests.edit("players", change);
  const solo = setup.game === "solo";
  const many = setup.players.length > 6;
  const seats = setup.players.map(({ name }, at) => ({ name, seat: at + 1 }));
  const rows = setup.players.map((player) => {
    const { name, colour } = player;
    const [, phone] = Object.entries(phones).find(([owner]) => same(owner, name)) || [];
    const remove = () => {
      document.querySelector(".lobby [name=player]").focus();
      edit({ remove: name });
    };
    const short = shorten(name, seats, NAME_EMS[many ? "many" : "few"]);
    // A first name alone would look as if the rest had been dropped, so that is left to end in "…".
    const label = html("span", { class: "who", title: name }, name.startsWith(short) ? name : short);
    return html(
      "li",
      { class: classes(!solo && (colour || "pawnless"), phone), "data-key": `+${name}` },
      solo ? toggle(label, name === setup.soloist, () => edit({ soloist: name })) : [pawnOf(player, setup, edit), label],
      phone && html("small", {}, phone === "offline" ? "offline" : "phone"),
      button("×", remove, { "aria-label": `Remove ${name}` }),
    );
  });
  const crowd = setup.game === "blurt" && setup.players.some((player) => !player.colour);
  return html(
    "div",
    { class: "entrants", "data-key": "entrants" },
    solo && rows.length > 1 && html("h2", { "data-key": "whose" }, "Whose turn is it?"),
    html("ul", { class: classes("players", many && "many"), "data-key": "players" }, rows),
    !rows.length && html("p", {}, solo ? "Add your name, and your best score is kept under it." : HINT),
    crowd && button("Make teams for us", () => edit({ teams: true }), { "data-key": "teams" }),
  );
}

// The list lies unseen over the pawn, so that the browser's own menu and keys choose the colour.
function pawnOf({ name, colour }, setup, edit) {
  const choices = setup.palette.map((choice) => {
    const others = setup.players.filter((one) => one.colour === choice && one.name !== name).map((one) => one.name);
    const how = setup.game === "blurt" ? "in a team with" : "swap with";
    return [choice, capitalised(choice) + (others.length ? `: ${how} ${others.join(", ")}` : "")];
  });
  const pick = (choice) => choice && edit({ colour: choice, of: name });
  return html(
    "div",
    { class: "colour" },
    list([["", "No pawn"], ...choices].slice(colour ? 1 : 0), colour || "", pick, { "aria-label": `Pawn of ${name}` }),
    colour ? pawn(colour) : html("b", {}, "?"),
  );
}
