// What a state leaves in view. Every view draws from this, so none can disagree with another.

import { groupOf, itemOf, PRODUCTS, RULES } from "scripts/data.js";
import { rulesInOrder } from "scripts/order.js";
import { NO_MATCH, searchFor, SPREAD, tiersOf, WHOLE_WORDS } from "scripts/search.js";

// 0.9% of 1,000 baskets is 9, whatever the division makes of it.
const ROUNDING = 1 - 1e-12;

const categoryOf = (item) => PRODUCTS[item].category;

export const crossesCategories = ({ antecedent, consequent }) =>
  !antecedent.some((a) => categoryOf(a) && consequent.some((c) => categoryOf(c) === categoryOf(a)));

export function scopeOf(state) {
  const search = searchFor(state.q);
  const chosen = state.item === null ? null : itemOf(state.item);
  const hidden = new Set(state.hide.map(itemOf));
  const groups = [...new Set([state.group, state.against])].filter(Boolean).map(groupOf);
  const side = state.side || "items";
  const support = (state.support / 100) * ROUNDING;
  const confidence = (state.confidence / 100) * ROUNDING;
  const lift = state.lift * ROUNDING;
  const inCategory = (item) => !state.category || categoryOf(item) === state.category;

  const isStrong = (rule) =>
    (!support || rule.support >= support) &&
    (!confidence || rule.confidence >= confidence) &&
    (!lift || rule.lift >= lift);

  const isWanted = (rule) =>
    (!groups.length || groups.includes(rule.group)) &&
    (!hidden.size || !rule.items.some((item) => hidden.has(item))) &&
    (!state.category || rule.items.some(inCategory)) &&
    (!state.cross || crossesCategories(rule));

  const distance = (rule) =>
    chosen === null || rule[side].includes(chosen) ? search.ofItems(rule[side]) : NO_MATCH;

  const passes = (rule) => isStrong(rule) && isWanted(rule);

  const items = search.items.map((tier) => tier.filter((item) => !hidden.has(item)));
  const nearest = items.findIndex((tier) => tier.length);
  // Where "Ham" is a word of some name, Shampoo is only a partial match.
  const reach = nearest < 0 ? SPREAD : Math.max(nearest, WHOLE_WORDS);
  const joined = (tiers) => [].concat(...tiers);
  const closeOf = (tiers) => joined(tiers.slice(0, reach + 1));

  const matching = (rules, test) =>
    tiersOf(rules, (rule) => {
      const far = distance(rule);
      return far < NO_MATCH && test(rule) ? far : NO_MATCH;
    });
  const closeAmong = (rules, test = passes) => closeOf(matching(rules, test));

  const inOrder = rulesInOrder(state);
  const rules = matching(inOrder, passes);
  const closeRules = closeOf(rules);
  const sought = chosen === null ? closeOf(items) : [chosen].filter((item) => item >= 0);
  const meant = chosen !== null ? sought : search.isEmpty ? [] : (items[nearest] ?? []);

  return {
    state,
    groups,
    // In the table's order, with the partial matches last; and without those.
    rules: joined(rules),
    closeRules,
    strongestRules: () => (inOrder === RULES ? closeRules : closeAmong(RULES)),
    // The items that the search found; those to show partners for; the only one meant, if any.
    found: search.isEmpty ? [] : joined(items),
    products: chosen === null ? sought.filter(inCategory) : sought,
    product: meant.length === 1 ? meant[0] : null,
    closeAmong,
    isStrong,
    isWanted,
    passes,
  };
}
