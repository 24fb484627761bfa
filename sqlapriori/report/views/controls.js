// The search, the filters and the links to the views. A control is named for its part of the state.

import { CATEGORIES, GROUPS, IS_CUT, itemOf, PRODUCTS, RULES } from "scripts/data.js";
import { button, byId, html, muted, NARROW } from "scripts/dom.js";
import { ORDERS } from "scripts/order.js";
import { bringIntoView, goTo } from "scripts/place.js";
import { choose, clearFilters, endTyping, isFiltered, unhide, update } from "scripts/state.js";
import { alphabetically, counted, itemName, whole } from "scripts/words.js";

const CONTROLS = [...document.querySelectorAll("input[name], select[name]")];
const IN_PANEL = CONTROLS.filter((control) => control.closest("#filters"));
const MOST_OFFERED = { wide: 8, narrow: 3 };

function fill(name, texts) {
  const sorted = [...texts].sort(alphabetically);
  for (const select of CONTROLS.filter((control) => control.name === name)) {
    for (const text of sorted) select.add(new Option(text, text));
  }
}

function changed(control) {
  const { name, type } = control;
  const value = type === "checkbox" && !control.checked ? "" : control.value;
  // A new search is about another item than the one chosen.
  const changes = name === "q" ? { q: value, item: null } : { [name]: value };
  update(changes, type === "search" || type === "number" ? name : null);
}

export function connect(currentScope) {
  const groups = GROUPS.map(({ name }) => name);
  fill("group", groups);
  fill("against", groups);
  fill("category", CATEGORIES);
  for (const control of CONTROLS) {
    control.addEventListener("input", () => changed(control));
    control.addEventListener("change", endTyping);
  }
  byId("search").addEventListener("keydown", ({ key }) => {
    const { product } = currentScope();
    if (key === "Enter" && product !== null) choose(PRODUCTS[product].code);
  });
  byId("clear").addEventListener("click", clearFilters);
  byId("show-filters").addEventListener("click", ({ currentTarget }) => {
    const opening = byId("filters").hidden;
    byId("filters").hidden = !opening;
    currentTarget.setAttribute("aria-expanded", opening);
  });
  for (const link of byId("contents").children) {
    link.addEventListener("click", () => goTo(byId(link.dataset.section)));
  }
  // On a phone, the heading and the keyboard would leave no room for what is found.
  byId("search").addEventListener("input", () => {
    if (NARROW.matches && byId("bar").getBoundingClientRect().top > 0) bringIntoView(byId("views"));
  });
}

export function canShow(key, value) {
  if (key === "sort") return ORDERS.some((order) => order.key === value);
  const control = CONTROLS.find(({ name }) => name === key);
  if (!control) return ["item", "reverse", "start"].includes(key);
  if (control.options) return [...control.options].some((option) => option.value === value);
  return control.type !== "number" || /^-?(\d+|\d*\.\d+)(e[-+]?\d+)?$/i.test(value);
}

function chip(attributes, words, code, act) {
  const name = PRODUCTS[itemOf(code)]?.name ?? code;
  return button(attributes, act, words, html("bdi", {}, name), " ✕");
}

// What a closed panel would hide from someone who follows a link.
function filterChip(control) {
  const { name, labels, type, value, selectedOptions } = control;
  const title = labels[0].dataset.chip;
  const said = type === "checkbox" ? "" : (selectedOptions?.[0].text ?? value);
  const words = html("bdi", {}, `${title} ${said}${labels[0].dataset.unit ?? ""}`.trim());
  return button({ class: "chip filter" }, () => update({ [name]: "" }), words, " ✕");
}

function drawChips({ state }) {
  const chosen = { id: "chosen-item", class: "chip", title: "Show every item again" };
  const hidden = { class: "chip hidden-item", title: "Show it again" };
  byId("chips").replaceChildren(
    ...(state.item === null ? [] : [chip(chosen, "", state.item, () => choose(null))]),
    ...IN_PANEL.filter(({ name }) => state[name]).map(filterChip),
    ...state.hide.map((code) => chip(hidden, "Hidden: ", code, () => unhide(code))),
  );
}

function drawFound({ found, state }) {
  const offered = found.slice(0, MOST_OFFERED[NARROW.matches ? "narrow" : "wide"]);
  const rest = found.length - offered.length;
  byId("found").hidden = !state.q.trim() || !found.length;
  byId("found").replaceChildren(
    muted("Choose:"),
    ...offered.map((item) => itemName(item, "offer")),
    rest ? muted(`and ${whole(rest)} more`) : "",
  );
}

export function draw(scope) {
  const { state, rules } = scope;
  for (const control of CONTROLS) {
    const value = state[control.name];
    if (control.type === "checkbox") control.checked = Boolean(value);
    else if (control.value !== value) control.value = value;
  }
  const set = IN_PANEL.filter(({ name }) => state[name]).length;
  byId("show-filters").textContent = set ? `Filters (${set})` : "Filters";
  byId("clear").hidden = !isFiltered();
  const some = rules.length < RULES.length ? `${whole(rules.length)} of ` : "";
  byId("matches").textContent = some + counted(RULES.length, "rule") + (IS_CUT ? " here" : "");
  for (const link of byId("contents").children) link.hidden = byId(link.dataset.section).hidden;
  drawChips(scope);
  drawFound(scope);
}
