// The opening sentences: the stored findings that are in view, in their stored order.

import { CATEGORIES, COLUMNS, PRODUCTS, RULES } from "scripts/data.js";
import { byId, html, muted } from "scripts/dom.js";
import { firstOf } from "scripts/more.js";
import { crossesCategories } from "scripts/scope.js";
import { isFiltered } from "scripts/state.js";
import { asLikely, counted, sentence } from "scripts/words.js";

const MOST_STAND_INS = 200;
const ARE_STORED = COLUMNS.includes("rank");
const FINDINGS = RULES.filter(({ rank }) => rank).sort(
  (a, b) => a.rank - b.rank || a.group - b.group,
);

function card(rule) {
  const facts = [counted(rule.count, "basket")];
  if (rule.customers) facts.push(counted(rule.customers, "customer"));
  if (CATEGORIES.length && crossesCategories(rule)) facts.push("across categories");
  const lift = html("strong", {}, asLikely(rule.lift));
  return html("li", {}, lift, sentence(rule), muted(facts.join(" · ")));
}

function whyNone({ state, product, found, rules }, standIns) {
  const subject = product === null ? (state.item ?? state.q.trim()) : PRODUCTS[product].name;
  if (subject && product === null && !found.length && !rules.length) {
    return `Nothing in view matches “${subject}”. Items in too few baskets are not in this report.`;
  }
  const none = !ARE_STORED
    ? "This result was stored without findings."
    : `No main finding${subject ? ` about “${subject}”` : ""}${isFiltered() ? " is in view" : ""}.`;
  return standIns.length ? `${none} These are the best rules${subject ? " for it" : ""}.` : none;
}

// One rule for each set of items, or every other card would be the last one turned round.
function bestRules(rules) {
  const best = new Map();
  for (const rule of rules.slice(0, MOST_STAND_INS).filter(({ lift }) => lift > 1)) {
    const key = `${rule.group} ${[...rule.items].sort()}`;
    if (!best.has(key)) best.set(key, rule);
  }
  return [...best.values()];
}

export function draw(scope) {
  const findings = scope.closeAmong(FINDINGS);
  const standIns = findings.length ? [] : bestRules(scope.strongestRules());
  const shown = findings.length ? findings : standIns;
  byId("findings-section").hidden = !shown.length && !isFiltered();
  byId("findings-scope").textContent = findings.length
    ? "Links that many baskets show, clearly above chance. Choose an item to see only its own."
    : whyNone(scope, standIns);
  const cards = firstOf(shown, "findings", scope.state, { wide: 6, narrow: 3 }).map(card);
  byId("findings").replaceChildren(...cards);
}
