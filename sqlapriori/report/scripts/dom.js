// Users' text reaches the page only as text nodes and attribute values, never as HTML.

export const byId = (id) => document.getElementById(id);
export const NARROW = matchMedia("(max-width: 800px)");

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function button(attributes, act, ...children) {
  const made = html("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", act);
  return made;
}

export const muted = (...children) => html("span", { class: "muted" }, ...children);

export const bar = (share) =>
  html("span", { class: "bar" }, html("span", { style: `width: ${share * 100}%` }));
