// Builds elements. Strings always become text, never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), value);
    } else if (value != null && value !== false) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  setChildren(element, ...children);
  return element;
}

/** Replaces an element's children. Arrays are flattened; null, undefined and false are left out. */
export function setChildren(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((c) => c != null && c !== false));
}

/** h("p", {class: "soft", onclick}, "text", child) */
export const h = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name, kind = "") =>
  svg("svg", { class: `icon ${kind}`, "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

/** `kind` is any of primary, big, quiet and round. A round button shows only its icon. */
export function button(label, { icon: name, kind = "", ...attributes } = {}) {
  const round = kind.includes("round");
  return h(
    "button",
    { type: "button", class: `button ${kind}`, "aria-label": round && label, title: round && label, ...attributes },
    name && icon(name),
    !round && label,
  );
}
