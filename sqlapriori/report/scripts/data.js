// What data.py embedded, as objects. An item or a group is an index into PRODUCTS or GROUPS.

const records = (columns, rows) =>
  rows.map((row) => {
    const record = {};
    columns.forEach((name, index) => (record[name] = row[index]));
    return record;
  });

export const {
  by: BY,
  categories: CATEGORIES,
  columns: COLUMNS,
  formula: FORMULA,
  has_every_pair: HAS_EVERY_PAIR,
  labelled: LABELLED,
  prefix: PREFIX,
  rule_count: RULE_COUNT,
} = DATA;

export const GROUPS = DATA.groups.map(([name, baskets]) => ({ name, baskets }));

// Commonest first. `rules` counts those of the whole result, of which this file may hold fewer.
export const PRODUCTS = DATA.products.map(([baskets, rules, category, code], index) => ({
  name: DATA.items[index],
  code: code ?? DATA.items[index],
  category: CATEGORIES[category] ?? null,
  baskets,
  rules,
}));

const excessOf = (group, x, a, c) => x - (a * c) / GROUPS[group].baskets;

// Three counts take a third of the room of the measures that follow from them.
function ruleOf(group, antecedent, consequent, x, a, c) {
  const n = GROUPS[group].baskets;
  return {
    group,
    antecedent,
    consequent,
    items: antecedent.concat(consequent),
    count: x,
    antecedent_count: a,
    consequent_count: c,
    support: x / n,
    confidence: x / a,
    lift: (x * n) / (a * c),
    excess: excessOf(group, x, a, c),
    conviction: x === a && c === n ? null : (a * (n - c)) / (n * (a - x)),
  };
}

// Most baskets beyond chance first: by lift, the first page would be a few customers' habits.
// Made in that order, the rules lie in it in memory, which makes them quicker to filter.
export const RULES = DATA.rules
  .map((row) => ({ row, excess: excessOf(row[0], row[3], row[4], row[5]), size: row[4] }))
  .sort((a, b) => b.excess - a.excess || a.size - b.size)
  .map(({ row }) => {
    const rule = ruleOf(...row);
    for (let index = ruleOf.length; index < row.length; index++) rule[COLUMNS[index]] = row[index];
    return rule;
  });

export const IS_CUT = RULES.length < RULE_COUNT;

// By item, then in the order of the groups and the ranks. Each is a rule, for the filters.
export const PARTNERS = new Map();
for (const [group, item, partner, ...counts] of DATA.partners) {
  if (!PARTNERS.has(item)) PARTNERS.set(item, []);
  PARTNERS.get(item).push(ruleOf(group, [item], [partner], ...counts));
}

export const EVALUATION = records(
  ["group", "method", "baskets", "k", "rate", "low", "high", "coverage"],
  DATA.evaluation,
);

export const CHANGES = DATA.changes.map(([group, antecedent, consequent, ...periods]) => ({
  group,
  antecedent,
  consequent,
  items: antecedent.concat(consequent),
  periods: records(["count", "support", "confidence", "lift"], periods),
}));

const ITEMS_BY_CODE = new Map(PRODUCTS.map(({ code }, item) => [code, item]));

// A link may name what this file lacks. Then these give -1, which nothing matches.
export const itemOf = (code) => ITEMS_BY_CODE.get(code) ?? -1;
export const groupOf = (name) => GROUPS.findIndex((group) => group.name === name);
