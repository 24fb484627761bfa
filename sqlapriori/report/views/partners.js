// For each item in view, what to put beside it.

import { BY, IS_CUT, PARTNERS, PRODUCTS, RULES } from "scripts/data.js";
import { bar, button, byId, html, muted } from "scripts/dom.js";
import { firstOf } from "scripts/more.js";
import { hide } from "scripts/state.js";
import { asLikely, counted, groupName, itemName, percent, whole } from "scripts/words.js";

const SHOWN = 5;

const partnerRow = ({ consequent, confidence, lift, count }) =>
  html(
    "li",
    {},
    itemName(consequent[0], "partner"),
    bar(confidence),
    muted(`In ${percent(confidence)} of its baskets (${whole(count)}) · ${asLikely(lift)}`),
  );

// In the groups chosen, or else in the largest where the item has partners.
function partnerLists(item, { groups, passes }) {
  const all = PARTNERS.get(item) ?? [];
  const partners = all.filter(passes);
  return (groups.length ? groups : [partners[0]?.group]).map((group) => {
    const own = partners.filter((partner) => partner.group === group).slice(0, SHOWN);
    const none = all.length ? "No partner is in view." : "This report holds no partner for it.";
    const size = own.length ? muted(` · ${counted(own[0].antecedent_count, "basket")}`) : "";
    return html(
      "div",
      {},
      BY && group !== undefined ? html("h4", {}, `In ${BY} `, groupName(group), size) : "",
      own.length ? html("ol", {}, ...own.map(partnerRow)) : html("p", { class: "muted" }, none),
    );
  });
}

function card(item, scope) {
  const { name, code, category, baskets, rules } = PRODUCTS[item];
  const showsCode = name === code || name.endsWith(`(${code})`);
  const facts = [!showsCode && code, category, !BY && counted(baskets, "basket")];
  if (IS_CUT && item === scope.product) {
    const held = RULES.filter((rule) => rule.items.includes(item)).length;
    facts.push(`this report holds ${whole(held)} of its ${counted(rules, "rule")}`);
  }
  return html(
    "article",
    {},
    button({ class: "hide", "aria-label": `Hide ${name}` }, () => hide(code), "Hide"),
    html("h3", {}, itemName(item, "product")),
    html("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    html("div", { class: "lists" }, ...partnerLists(item, scope)),
  );
}

export function draw(scope) {
  const { state, products, groups, passes } = scope;
  const isSought = state.item !== null || state.q.trim();
  const items = isSought ? products : products.filter((item) => PARTNERS.get(item)?.some(passes));
  const sizes = { wide: groups.length > 1 ? 1 : 3, narrow: 1 };
  const cards = firstOf(items, "partners", state, sizes).map((item) => card(item, scope));
  byId("partners").replaceChildren(...cards);
  byId("partners-section").hidden = !cards.length;
}
