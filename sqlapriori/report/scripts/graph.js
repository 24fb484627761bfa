// The links between items that rules imply, and small families of linked items.

import { PRODUCTS } from "scripts/data.js";

// Real items go with nearly everything. These limits keep a hairball away.
const FAMILY_SIZE = 7;
const MOST_CROSS_LINKS = 3;

// In the order of the rules. A link keeps its simplest rule for each end that it leads to.
export function linksOf(rules, only = null) {
  const links = new Map();
  for (const rule of rules) {
    for (const from of rule.antecedent) {
      for (const to of rule.consequent) {
        if (only !== null && from !== only && to !== only) continue;
        const key = Math.min(from, to) * PRODUCTS.length + Math.max(from, to);
        if (!links.has(key)) links.set(key, { ends: [from, to], size: Infinity, rules: new Map() });
        const link = links.get(key);
        if (rule.items.length < link.size) link.rules.clear();
        link.size = Math.min(link.size, rule.items.length);
        if (rule.items.length === link.size && !link.rules.has(to)) link.rules.set(to, rule);
      }
    }
  }
  return [...links.values()];
}

export const otherEnd = ({ ends }, item) => (ends[0] === item ? ends[1] : ends[0]);
const linksAt = (links, item) => links.filter(({ ends }) => ends.includes(item));

// The first links, gathered into at most so many families, largest first. An item joins by its
// own first link only, or one that goes with everything would chain unrelated families together.
export function familiesOf(links, most) {
  const families = new Set();
  const familyOf = new Map();
  const seen = new Set();
  for (const link of links) {
    const isFirst = link.ends.some((item) => !seen.has(item));
    for (const item of link.ends) seen.add(item);
    const [a, b] = link.ends.map((item) => familyOf.get(item) ?? { items: [item], links: [] });
    const [kept, joined] = families.has(a) ? [a, b] : [b, a];
    if (a === b) {
      const hasRoom = (item) => linksAt(a.links, item).length < MOST_CROSS_LINKS;
      if (link.ends.every(hasRoom)) a.links.push(link);
    } else if (
      isFirst &&
      a.items.length + b.items.length <= FAMILY_SIZE &&
      (families.has(kept) || families.size < most)
    ) {
      kept.items.push(...joined.items);
      kept.links.push(...joined.links, link);
      families.add(kept).delete(joined);
      for (const item of kept.items) familyOf.set(item, kept);
    }
  }
  return [...families].sort((a, b) => b.items.length - a.items.length);
}

// The best-linked item on the left, its neighbours on the right, theirs on the left, and so on.
export function twoColumns({ items, links }) {
  const degree = (item) => linksAt(links, item).length;
  const columnOf = new Map([[items.reduce((a, b) => (degree(b) > degree(a) ? b : a)), 0]]);
  for (const [item, column] of columnOf) {
    for (const other of linksAt(links, item).map((link) => otherEnd(link, item))) {
      if (!columnOf.has(other)) columnOf.set(other, 1 - column);
    }
  }
  return [0, 1].map((column) => [...columnOf.keys()].filter((i) => columnOf.get(i) === column));
}
