// The rules in view as a CSV file, with the columns and the formula guard of the exports.

import { BY, COLUMNS, FORMULA, GROUPS, LABELLED, PREFIX, PRODUCTS } from "scripts/data.js";
import { html } from "scripts/dom.js";

const SIDES = ["antecedent", "consequent"];
const NUMBERS = [
  ...["count", "antecedent_count", "consequent_count", "support", "confidence", "lift"],
  "conviction",
  ...["customers", "value", "p_value"].filter((name) => COLUMNS.includes(name)),
];
const IS_FORMULA = new RegExp(FORMULA);
const IS_NEGATIVE = /^-\d+(\.\d+)?$/;

const texts = (items, field) => items.map((item) => PRODUCTS[item][field]);
const lists = (suffix, field) =>
  SIDES.map((side) => [side + suffix, (rule) => JSON.stringify(texts(rule[side], field))]);

const FIELDS = [
  ...(BY ? [[BY, (rule) => GROUPS[rule.group].name]] : []),
  ["rule", (rule) => SIDES.map((side) => `{${texts(rule[side], "name").join(", ")}}`).join(" => ")],
  ...NUMBERS.map((name) => [name, (rule) => rule[name]]),
  ...lists("", "code"),
  ...(LABELLED ? lists("_labels", "name") : []),
];

function cell(value) {
  if (typeof value !== "string") return value === Infinity ? "inf" : (value ?? "");
  const guard = IS_FORMULA.test(value) && !IS_NEGATIVE.test(value) ? "'" : "";
  return `"${guard}${value.replaceAll('"', '""')}"`;
}

export function download(rules) {
  const rows = [
    FIELDS.map(([name]) => name),
    ...rules.map((rule) => FIELDS.map(([, read]) => read(rule))),
  ];
  const lines = rows.map((row) => `${row.map(cell).join(",")}\r\n`);
  // Without the byte order mark, Excel would not read the file as UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  html("a", { href, download: `${PREFIX}-rules.csv` }).click();
  URL.revokeObjectURL(href);
}
