// Line drawings on a grid of 20 by 20.

/** @type {Record<string, string>} */
const PATHS = {
  add: "M10 4v12M4 10h12",
  clear: "M5 5l10 10M15 5 5 15",
  delete: "M3.5 5.5h13M8 5.5v-2h4v2M5.5 5.5l.7 11h7.6l.7-11M8.5 9v4.5M11.5 9v4.5",
  drag: "M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2M8 15.5l2 2 2-2M4.5 8l-2 2 2 2M15.5 8l2 2-2 2",
  duplicate: "M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1",
  erase: "M11.5 3.5l5.5 5.5-7.5 7.5h-3.5l-3.3-3.3zM7 8.5l5.2 5.2M9.5 16.5h7.5",
  fall: "M10 3v10M6 9.5l4 4 4-4M4 17h12",
  generate: "M8.5 5l1.6 4.4 4.4 1.6-4.4 1.6-1.6 4.4-1.6-4.4-4.4-1.6 4.4-1.6zM15.5 2.5v4M13.5 4.5h4",
  keys: "M2 5h16v10h-16zM5.5 8.3h.01M8.5 8.3h.01M11.5 8.3h.01M14.5 8.3h.01M6.5 12h7",
  left: "M12 5l-5 5 5 5",
  lock: "M4.5 9h11v8h-11zM7 9v-3a3 3 0 0 1 6 0v3",
  mirror: "M10 2.5v15M7 6v9h-4.5zM13 6v9h4.5z",
  paste: "M7 4.5h-2.5v12.5h11v-12.5h-2.5M7 3h6v3.5h-6z",
  play: "M6.5 4.5l9 5.5-9 5.5z",
  recolor: "M10 2.5c3 4 5.2 6.5 5.2 9.5a5.2 5.2 0 0 1-10.4 0c0-3 2.2-5.5 5.2-9.5zM7.5 12a2.5 2.5 0 0 0 2.5 2.5",
  redo: "M12.5 4l4 4-4 4M16.5 8h-9a4 4 0 0 0 0 8h3",
  right: "M8 5l5 5-5 5",
  "shift-left": "M16.5 10h-13M8 5.5l-4.5 4.5 4.5 4.5",
  "shift-right": "M3.5 10h13M12 5.5l4.5 4.5-4.5 4.5",
  undo: "M7.5 4l-4 4 4 4M3.5 8h9a4 4 0 0 1 0 8h-3",
};

/**
 * Appends an SVG element.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(parent, tag, attributes) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  return element;
}

export function drawIcons() {
  for (const button of document.querySelectorAll("[data-icon]")) {
    const icon = shape(button, "svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" });
    shape(icon, "path", { d: PATHS[button.getAttribute("data-icon") ?? ""] });
    button.prepend(icon);
  }
}
