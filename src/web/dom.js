// Builds elements. Every string becomes a text node or an attribute, and never markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes */

const PRESS_DELAY = 450;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} [attributes] A string is the class.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = "", ...children) {
  const node = document.createElement(tag);
  const all = typeof attributes === "string" ? { class: attributes || null } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (typeof value === "function") node.addEventListener(name.slice("on".length), value);
    else if (value != null && value !== false)
      node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...present(children.flat()));
  return node;
}

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
export function present(children) {
  return children.flatMap((child) => child || []);
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {string} [kind]
 * @returns {HTMLButtonElement}
 */
export function button(label, action, kind = "") {
  return h("button", { type: "button", class: `button ${kind}`, onclick: () => action() }, label);
}

/**
 * For a weighty button that may appear under a finger: it ignores presses for a moment.
 * @param {HTMLButtonElement} node
 * @returns {HTMLButtonElement}
 */
export function delayed(node) {
  node.disabled = true;
  setTimeout(() => (node.disabled = false), PRESS_DELAY);
  return node;
}

/**
 * @param {Child | Child[]} label
 * @param {string} route
 * @param {string} [kind]
 * @returns {HTMLAnchorElement}
 */
export function link(label, route, kind = "") {
  return h("a", { href: `#${route}`, class: `button ${kind}` }, label);
}

/**
 * @param {Child} label
 * @param {string} route
 * @returns {HTMLAnchorElement}
 */
export function textLink(label, route) {
  return h("a", { href: `#${route}`, class: "text-link" }, label);
}

/**
 * @param {string} kind
 * @param {() => unknown} submit
 * @param {...(Child | Child[])} children
 * @returns {HTMLFormElement}
 */
export function form(kind, submit, ...children) {
  /** @type {EventListener} */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: kind, onsubmit }, ...children);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @returns {HTMLLabelElement}
 */
export function field(label, control) {
  return h("label", "field", h("span", "", label), control);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @returns {HTMLLabelElement}
 */
export function checkbox(label, checked, change) {
  const box = h("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return h("label", "check", box, label);
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 * @returns {HTMLSelectElement}
 */
export function select(options, chosen, change) {
  const items = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const node = h("select", { onchange: () => change(node.value) }, items);
  return node;
}

/**
 * @param {string} title
 * @param {...(Child | Child[])} content
 * @returns {HTMLElement}
 */
export function card(title, ...content) {
  return h("section", "card stack", h("h2", "", title), ...content);
}

/**
 * A table in which the second cell names its row.
 * @param {(Child | Child[])[]} headings
 * @param {{ cells: (Child | Child[])[], kind?: string }[]} rows
 * @returns {HTMLTableElement}
 */
export function figures(headings, rows) {
  const head = h(
    "tr",
    "",
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map(({ cells, kind }) =>
    h(
      "tr",
      kind,
      cells.map((cell, index) =>
        index === 1 ? h("th", { scope: "row" }, cell) : h("td", "", cell),
      ),
    ),
  );
  return h("table", "figures", h("thead", "", head), h("tbody", "", body));
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {Element} node
 * @param {Record<string, unknown>} classes Each is set if its value is truthy, and else removed.
 */
export function setClasses(node, classes) {
  for (const [name, isOn] of Object.entries(classes)) node.classList.toggle(name, Boolean(isOn));
}

/**
 * Repeats an action until its screen closes.
 * @param {number} milliseconds
 * @param {() => unknown} action
 * @param {AbortSignal} closed
 */
export function repeat(milliseconds, action, closed) {
  const timer = setInterval(action, milliseconds);
  closed.addEventListener("abort", () => clearInterval(timer));
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Builds a node's children again if `data` has changed. The focus returns to the same label.
 * @param {Element} node
 * @param {unknown} data
 * @param {() => Child[]} build
 * @returns {boolean} Whether it had.
 */
export function redraw(node, data, build) {
  const signature = JSON.stringify(data);
  if (drawn.get(node) === signature) return false;
  drawn.set(node, signature);
  const focused = node.contains(document.activeElement)
    ? document.activeElement?.textContent
    : null;
  node.replaceChildren(...present(build()));
  if (focused == null) return true;
  const controls = /** @type {HTMLElement[]} */ ([...node.querySelectorAll("a, button")]);
  controls.find((control) => control.textContent === focused)?.focus({ preventScroll: true });
  return true;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @param {string} path
 * @param {string} viewBox
 * @returns {SVGElement}
 */
export function svg(path, viewBox) {
  return shape("svg", { viewBox, "aria-hidden": "true" }, shape("path", { d: path }));
}
