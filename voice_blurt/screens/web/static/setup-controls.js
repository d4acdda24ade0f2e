// A control for each kind of option. The game says which options there are (app/form.py).

import { button, capitalised, html } from "./dom.js";

const MOST_BUTTONS = 4; // for one choice; more go into a list

export const toggle = (label, on, change, attributes = {}) =>
  button(label, change, { "aria-pressed": String(on), ...attributes });

export const refusal = (text) => text && html("p", { class: "refusal", role: "alert", "data-key": "refusal" }, text);

// A form whose fields are emptied once `send` has had them taken. Start submits it too, with no event.
export function form(attributes, send, ...children) {
  const onsubmit = async (event, node = event.target) => {
    if (event) event.preventDefault();
    const fields = [...node.querySelectorAll("input")];
    const texts = fields.map((field) => field.value);
    if (!texts.some((text) => text.trim())) return true;
    node.reset(); // at once, as the next name may follow before the answer does
    fields[0].focus();
    const taken = await send(...texts);
    if (!taken && fields.every((field) => !field.value)) fields.forEach((field, at) => (field.value = texts[at]));
    return taken;
  };
  return html("form", { onsubmit, ...attributes }, children);
}

export const list = (choices, value, pick, attributes) =>
  html(
    "select",
    { "data-value": value, oninput: (event) => pick(event.target.value, event), ...attributes },
    choices.map(([choice, label]) => html("option", { value: choice }, label)),
  );

const numberField = (label, value, usual, refused, oninput) =>
  html("input", {
    inputmode: "decimal",
    maxlength: 20,
    autocomplete: "off",
    placeholder: usual,
    "aria-label": label,
    "aria-invalid": String(Boolean(refused)),
    "data-value": value,
    oninput,
  });

const KINDS = {
  switch: ({ label, value, help }, set) => [
    toggle(value ? "On" : "Off", value, () => set(!value), { "aria-label": label, class: "switch" }),
    html("small", {}, capitalised(help)),
  ],
  number: ({ label, value, usual }, set, refused) =>
    numberField(label, value, usual, refused, (event) => set(event.target.value.trim())),
  one({ label, value, choices }, set) {
    if (choices.length > MOST_BUTTONS) return list(choices, value || "", set, { "aria-label": label });
    return choices.map(([choice, name]) => toggle(name, choice === (value || ""), () => set(choice)));
  },
  several: ({ value, choices, usual }, set) => [
    toggle(usual, !value.length, () => set([])),
    choices.map(([choice, name]) => {
      const on = value.includes(choice);
      const place = on && value.length > 1 ? `${value.indexOf(choice) + 1}. ` : "";
      return toggle(place + name, on, () => set(on ? value.filter((other) => other !== choice) : [...value, choice]));
    }),
  ],
  squares({ value, choices }, set, refused) {
    const given = new Map(Object.entries(value));
    const oninput = (event) => {
      const fields = event.target.closest(".setting").querySelectorAll("input");
      set(Object.fromEntries(choices.map(([name], at) => [name, fields[at].value.trim()])));
    };
    if (!choices.length) return html("small", {}, "Add the players first.");
    return choices.map(([name]) =>
      html(
        "label",
        { "data-key": `+${name}` },
        numberField(`Head start for ${name}`, given.get(name) || "", "0", refused, oninput),
        html("span", {}, name),
      ),
    );
  },
  each({ label, value, choices, each }, set) {
    const given = new Map(Object.entries(value));
    const pick = (_, event) => {
      const lists = event.target.closest(".setting").querySelectorAll("select");
      set(Object.fromEntries(choices.map(([name], at) => [name, lists[at].value])));
    };
    if (!choices.length) return html("small", {}, "Add the players first.");
    return choices.map(([name]) =>
      html(
        "label",
        { "data-key": `+${name}` },
        list(each, given.get(name) || "", pick, { "aria-label": `${label}: ${name}` }),
        html("span", {}, name),
      ),
    );
  },
  fixed: ({ value, flag }) => [
    html("b", {}, value === true ? "On" : value === false ? "Off" : value === null ? "Usual" : String(value)),
    html("small", {}, `Set by ${flag}`),
  ],
};

export function control(option, requests, ...more) {
  const refused = requests.refusals[option.name];
  const set = (to) => requests.edit(option.name, { set: option.name, to });
  return html(
    "div",
    { class: "setting", role: "group", "aria-label": option.label, "data-key": option.name },
    html("span", {}, option.label),
    html("div", {}, KINDS[option.kind](option, set, refused), more),
    refusal(refused),
  );
}

export const controls = (options, requests) => options.map((option) => control(option, requests));

// A bar for each channel of each input that is open.
export function meters(setup, requests) {
  const devices = new Map();
  for (const [device, level] of setup.meters) devices.set(device, [...(devices.get(device) || []), level]);
  const bar = (device, level, at) =>
    html(
      "span",
      { role: "meter", "aria-label": `${device}, channel ${at + 1}`, "aria-valuemax": 1, "aria-valuenow": level },
      html("i", { style: `transform: scaleX(${level})` }),
    );
  const rows = [...devices].map(([device, levels]) =>
    html(
      "li",
      {},
      html("b", {}, device),
      html(
        "div",
        {},
        levels.map((level, at) => bar(device, level, at)),
      ),
    ),
  );
  const wired = setup.controls.some((option) => option.name === "microphone");
  return html(
    "div",
    { class: "meters", "data-key": "meters" },
    html("ul", {}, rows),
    wired && button("Look for microphones again", () => requests.edit("start", { rescan: true })),
  );
}
