// How numbers, items and rules read.

import { BY, COLUMNS, GROUPS, PRODUCTS } from "scripts/data.js";
import { html } from "scripts/dom.js";
import { choose } from "scripts/state.js";

export const alphabetically = new Intl.Collator("en", { numeric: true }).compare;

function decimals(digits) {
  const { format } = new Intl.NumberFormat("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  });
  return (number) => (number === null ? "–" : format(number));
}

export const whole = decimals(0);
const [tenths, hundredths] = [decimals(1), decimals(2)];

export const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
export const asLikely = (lift) => `${(lift < 1.1 ? hundredths : tenths)(lift)}× as likely`;

// Only a rule that never fails reads 100%, and only one that never holds 0%.
export function percent(share) {
  if (share < 0.001) return `${Number((share * 100).toPrecision(2))}%`;
  if (share < 0.01) return `${(share * 100).toFixed(2)}%`;
  return share === 1 ? "100%" : `${Math.min(share * 100, 99.9).toFixed(1)}%`;
}

function probability(p) {
  if (p < 1e-300) return "< 1e-300";
  return p < 0.001 ? p.toExponential(1) : p.toFixed(3);
}

export const MEASURES = [
  { key: "count", title: "Baskets", format: whole },
  { key: "customers", title: "Customers", format: whole, optional: true },
  { key: "support", title: "Support", format: percent },
  { key: "confidence", title: "Confidence", format: percent },
  { key: "lift", title: "Lift", format: hundredths },
  { key: "excess", title: "Beyond chance", format: whole },
  { key: "conviction", title: "Conviction", format: hundredths },
  { key: "value", title: "Value", format: hundredths, optional: true },
  { key: "p_value", title: "p-value", format: probability, optional: true, lowIsBest: true },
].filter(({ key, optional }) => !optional || COLUMNS.includes(key));

// An item's name, which chooses it. A <button> could not wrap within a sentence.
export function itemName(item, kind) {
  const { name, code } = PRODUCTS[item];
  // Shops' names, such as MELON HALVES/QUARTERS, had better break at their punctuation.
  const parts = name.split(/(?<=[/&:,])(?=\p{L})/u).flatMap((part) => [html("wbr", {}), part]);
  const made = html("bdi", { class: kind, role: "button", tabindex: 0 }, ...parts.slice(1));
  made.addEventListener("click", () => choose(code));
  made.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose(code);
  });
  return made;
}

const listed = (rule, side) =>
  rule[side].flatMap((item, index, all) => [
    index === 0 ? "" : index === all.length - 1 ? " and " : ", ",
    itemName(item, `item ${side}`),
  ]);

export const groupName = (group) => html("bdi", {}, GROUPS[group].name);

const inGroup = (rule, withGroup) =>
  BY && withGroup ? [`In ${BY} `, groupName(rule.group), ", "] : [];

export const sentence = (rule, { withGroup = true } = {}) =>
  html(
    "span",
    { class: "sentence" },
    ...inGroup(rule, withGroup),
    `${percent(rule.confidence)} of baskets with `,
    ...listed(rule, "antecedent"),
    " also have ",
    ...listed(rule, "consequent"),
    `, against ${percent(rule.confidence / rule.lift)} of all baskets${BY ? " there" : ""}.`,
  );

export const question = (rule, { withGroup = true } = {}) =>
  html(
    "span",
    { class: "sentence" },
    ...inGroup(rule, withGroup),
    BY && withGroup ? "baskets with " : "Baskets with ",
    ...listed(rule, "antecedent"),
    " that also have ",
    ...listed(rule, "consequent"),
  );
