// The orders of the rules. Each is sorted once, so that a keystroke only filters.

import { BY, GROUPS, PRODUCTS, RULES } from "scripts/data.js";
import { alphabetically, MEASURES } from "scripts/words.js";

// Not by subtraction, as conviction may be infinite.
const rising = (a, b) => (a > b) - (a < b);

function alphabeticalPlaces(named) {
  const places = [];
  [...named.keys()]
    .sort((a, b) => alphabetically(named[a].name, named[b].name))
    .forEach((index, place) => (places[index] = place));
  return places;
}

function byGroup() {
  const places = alphabeticalPlaces(GROUPS);
  return (a, b) => places[a.group] - places[b.group];
}

function byWording() {
  const places = alphabeticalPlaces(PRODUCTS);
  return ({ items: a }, { items: b }) => {
    const at = a.findIndex((item, index) => item !== b[index]);
    return at < 0 || at >= b.length ? a.length - b.length : places[a[at]] - places[b[at]];
  };
}

export const ORDERS = [
  ...(BY ? [{ key: "group", title: BY, lowIsBest: true, comparer: byGroup }] : []),
  { key: "rule", title: "Rule", lowIsBest: true, comparer: byWording },
  ...MEASURES.map((measure) => ({
    ...measure,
    comparer: () => (a, b) => rising(a[measure.key], b[measure.key]),
  })),
];

const sorted = new Map([["excess true", RULES]]);

export const isDescending = ({ sort, reverse }) =>
  Boolean(ORDERS.find(({ key }) => key === sort).lowIsBest) === Boolean(reverse);

export function rulesInOrder(state) {
  const { sort } = state;
  const name = `${sort} ${isDescending(state)}`;
  if (!sorted.has(name)) {
    const compare = ORDERS.find(({ key }) => key === sort).comparer();
    const sign = isDescending(state) ? -1 : 1;
    const inOrder = (a, b) => (a[sort] === null) - (b[sort] === null) || sign * compare(a, b);
    sorted.set(name, [...RULES].sort(inOrder));
  }
  return sorted.get(name);
}
