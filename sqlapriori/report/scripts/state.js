// The one state of the page, and the address that mirrors it. Everything drawn follows from it.

const FILTERS = {
  q: "",
  item: null,
  side: "",
  group: "",
  against: "",
  only: "",
  support: "",
  confidence: "",
  lift: "",
  category: "",
  cross: "",
  hide: [],
};
const ORDER = { sort: "excess", reverse: "" };
// How far the reader has read: the table's first row, and a view's name for each "Show more".
const PROGRESS = { start: "0", more: [] };
const DEFAULTS = { ...FILTERS, ...ORDER, ...PROGRESS };

let state;
let onChange;
let accepts;
let typingIn = null;

function fromAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const entries = Object.entries(DEFAULTS).map(([key, usual]) => {
    if (Array.isArray(usual)) return [key, given.getAll(key)];
    return [key, given.has(key) && accepts(key, given.get(key)) ? given.get(key) : usual];
  });
  return Object.fromEntries(entries);
}

const unusual = (some, keys) =>
  Object.keys(keys).flatMap((key) =>
    [some[key]].flat().flatMap((value) => (value === DEFAULTS[key] ? [] : [[key, value]])),
  );

const addressOf = (some) => `#${new URLSearchParams(unusual(some, DEFAULTS))}`;

export const isFiltered = () => unusual(state, FILTERS).length > 0;

// A run of keystrokes in one field, named by `typing`, is one step for Back.
export function update(changes, typing = null) {
  const next = { ...state, ...PROGRESS, ...changes };
  if (addressOf(next) === addressOf(state)) return;
  const step = typing && typing === typingIn ? "replaceState" : "pushState";
  history[step](null, "", new URL(addressOf(next), location.href));
  typingIn = typing;
  state = next;
  onChange(state, changes);
}

export const endTyping = () => (typingIn = null);
export const clearFilters = () => update(FILTERS);
export const choose = (code) => update({ item: code, q: "" });
export const hide = (code) => update({ hide: [...state.hide, code], item: null, q: "" });
export const unhide = (code) => update({ hide: state.hide.filter((other) => other !== code) });
export const showMore = (view) => update({ start: state.start, more: [...state.more, view] });

// Draw now and at every change. `valid` tells which values of an address the controls can show.
export function follow(draw, valid) {
  [onChange, accepts] = [draw, valid];
  const restore = () => {
    endTyping();
    state = fromAddress();
    draw(state, {});
  };
  addEventListener("popstate", restore);
  restore();
}
