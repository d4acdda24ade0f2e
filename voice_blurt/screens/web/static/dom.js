// Pages are drawn afresh from each state, and `patch` changes only what differs. Strings only ever become text nodes.

const EVENTS = ["onclick", "oninput", "onkeydown", "onsubmit"];

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (EVENTS.includes(name)) node[name] = value;
    else if (name === "style")
      node.style.cssText = value; // The content security policy forbids the attribute.
    else node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

export const classes = (...names) => names.filter(Boolean).join(" ");

export const capitalised = (text) => text.replace(/^i\b|^./u, (first) => first.toUpperCase());

// A node is kept, and with it focus, typing and transitions, unless its tag or its `data-key` has changed.
export function patch(parent, ...children) {
  const wanted = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const keys = new Set(wanted.map((node) => node.dataset?.key));
  for (const old of [...parent.children]) if (old.dataset.key && !keys.has(old.dataset.key)) old.remove();
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (old?.nodeName === node.nodeName && old.dataset?.key === node.dataset?.key) update(old, node);
    else if (!old || old.dataset?.key) parent.insertBefore(node, old ?? null);
    else old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, node) {
  if (old instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (value === old.getAttribute(name) || (name === "style" && "fit" in old.dataset)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of EVENTS) old[name] = node[name];
  patch(old, ...node.childNodes);
}

// A field that has been touched no longer follows its attributes. One that is in use, or was refused, is left alone.
export function fillIn(parent) {
  for (const field of parent.querySelectorAll("[data-value]")) {
    const busy = field === document.activeElement || field.getAttribute("aria-invalid") === "true";
    if (!busy && field.value !== field.dataset.value) field.value = field.dataset.value;
  }
}

const fitted = new WeakMap();

// Shrinks the type of each `data-fit` element until its text is inside it, whatever fonts this machine has.
export function fit() {
  for (const node of document.querySelectorAll("[data-fit]")) {
    const state = `${node.clientWidth} ${node.clientHeight} ${node.className} ${node.textContent}`;
    if (fitted.get(node) === state) continue;
    fitted.set(node, state);
    for (let scale = 1; scale > 0.25; scale *= 0.94) {
      node.style.setProperty("--fit", scale);
      if (node.scrollHeight <= node.clientHeight + 1 && node.scrollWidth <= node.clientWidth + 1) break;
    }
  }
}
