// How well each item matches a search, by its name or its code.

import { PRODUCTS } from "scripts/data.js";

// Distances from the search, nearest first. SPREAD: its words are found, but in several items.
export const [EXACT, WHOLE_WORDS, WORD_STARTS, INSIDE_WORDS, SPREAD, NO_MATCH] = [0, 1, 2, 3, 4, 5];

const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
const wordsOf = (text) => folded(text).split(/\s+/).filter(Boolean);
// Every word between spaces, whatever punctuation stood around it.
const spaced = (text) => ` ${text.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim()} `;

const TEXTS = PRODUCTS.map(({ name, code }) => {
  const forms = (name === code ? [name] : [name, code]).map((text) => wordsOf(text).join(" "));
  const all = forms.join(" ");
  return { forms, all, words: spaced(all) };
});

// `items` are those that match, in tiers. `ofItems` gives the distance of a rule's items.
export function searchFor(text) {
  const words = wordsOf(text);
  const phrase = words.join(" ");
  const wholes = words.map(spaced);
  const starts = wholes.map((word) => word.trimEnd());
  const holders = words.map((word) => TEXTS.map(({ all }) => all.includes(word)));

  const distances = TEXTS.map(({ forms, words: own }, item) => {
    if (!holders.every((holds) => holds[item])) return NO_MATCH;
    if (!words.length || forms.includes(phrase)) return EXACT;
    if (wholes.every((word) => own.includes(word))) return WHOLE_WORDS;
    return starts.every((word) => own.includes(word)) ? WORD_STARTS : INSIDE_WORDS;
  });

  function ofItems(items) {
    if (!words.length) return EXACT;
    let least = NO_MATCH;
    for (const item of items) if (distances[item] < least) least = distances[item];
    if (least < NO_MATCH || words.length < 2) return least;
    return holders.every((holds) => items.some((item) => holds[item])) ? SPREAD : NO_MATCH;
  }

  const ofItem = (item) => distances[item];
  return { isEmpty: !words.length, items: tiersOf(PRODUCTS.keys(), ofItem), ofItems };
}

// For each distance, the things at that distance, in the order given.
export function tiersOf(things, distanceOf) {
  const tiers = Array.from({ length: NO_MATCH }, () => []);
  for (const thing of things) {
    const distance = distanceOf(thing);
    if (distance < NO_MATCH) tiers[distance].push(thing);
  }
  return tiers;
}
