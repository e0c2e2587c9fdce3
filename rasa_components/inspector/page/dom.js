// Everything is built from nodes, so a user's words can only ever be text.

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(3).filter((child) => child != null && child !== false));
  return node;
}

export const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function button(label, action, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", action);
  return node;
}

export const section = (id, title, ...content) => html("section", { id }, html("h2", {}, title), content);

export const note = (...content) => html("p", { class: "note" }, content);

export const japanese = (text) => html("span", { lang: "ja" }, text);

// An entity's value can be any JSON.
export const written = (value) => (typeof value === "string" ? value : JSON.stringify(value));

export const figure = (value) => value?.toFixed(2) ?? "";

// `columns` maps each heading to the class of its cells.
export function table(columns, rows) {
  const styles = Object.values(columns);
  const line = (tag, cells, style = "") => html("tr", { class: style }, cells.map((cell, at) => html(tag, { class: styles[at] }, cell)));
  return html("div", { class: "scroll" }, html("table", {},
    html("thead", {}, line("th", Object.keys(columns))),
    html("tbody", {}, rows.map(({ cells, style }) => line("td", cells, style)))));
}

// The server counts code points, and a JavaScript string does not.
export const slice = (text, start, end) => [...text].slice(start, end).join("");
