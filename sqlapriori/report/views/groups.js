// Two groups, such as two stores, side by side.

import { besideRow, figuresCell } from "scripts/beside.js";
import { BY, GROUPS, HAS_EVERY_PAIR, IS_CUT, RULES } from "scripts/data.js";
import { byId, muted } from "scripts/dom.js";
import { firstOf } from "scripts/more.js";
import { update } from "scripts/state.js";
import { counted, groupName, question, whole } from "scripts/words.js";

const whyAbsent = ({ items }) =>
  IS_CUT && (items.length > 2 || !HAS_EVERY_PAIR)
    ? "Not a rule there, or left out of this report"
    : "Too rare or weak there";

// Each rule in view, with its like in the other group even if the filters would drop that.
function pairsOf({ groups, closeAmong, isStrong, isWanted }) {
  const pairs = new Map();
  for (const rule of closeAmong(RULES, isWanted)) {
    const key = `${rule.antecedent} ${rule.consequent}`;
    if (!pairs.has(key)) pairs.set(key, { rule, sides: [null, null] });
    pairs.get(key).sides[groups.indexOf(rule.group)] = rule;
  }
  return [...pairs.values()].filter(({ sides }) => sides.some((rule) => rule && isStrong(rule)));
}

const kindOf = ({ sides: [first, second] }) => (!second ? "first" : first ? "both" : "second");

export function connect() {
  const [group, against] = GROUPS.map(({ name }) => name);
  byId("two-largest").addEventListener("click", () => update({ group, against }));
}

export function draw(scope) {
  const { groups, state } = scope;
  const isPair = groups.length === 2;
  byId("groups-pair").hidden = !isPair;
  byId("groups-prompt").hidden = isPair;
  if (!isPair) return;

  const pairs = pairsOf(scope);
  const [both, first, second] = ["both", "first", "second"].map(
    (kind) => pairs.filter((pair) => kindOf(pair) === kind).length,
  );
  byId("groups-scope").textContent =
    `${counted(both, "rule")} in both, ${whole(first)} only in ${state.group} and ` +
    `${whole(second)} only in ${state.against}` +
    (IS_CUT ? ", of those in this report." : ".");
  groups.forEach((group, index) => {
    const size = muted(counted(GROUPS[group].baskets, "basket"));
    byId("two-groups").tHead.rows[0].cells[index + 1].replaceChildren(
      `${BY} `,
      groupName(group),
      size,
    );
  });
  const wanted = pairs.filter((pair) => !state.only || kindOf(pair) === state.only);
  const rows = firstOf(wanted, "groups", state, { wide: 8, narrow: 4 }).map(({ rule, sides }) =>
    besideRow(
      [question(rule, { withGroup: false })],
      sides.map((side) => figuresCell(side, whyAbsent(rule))),
    ),
  );
  byId("two-groups").tBodies[0].replaceChildren(...rows);
}
