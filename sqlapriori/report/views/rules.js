// The rule table, a page at a time. On a narrow screen, its rows become cards.

import { download } from "scripts/csv.js";
import { button, byId, html, NARROW } from "scripts/dom.js";
import { isDescending, ORDERS } from "scripts/order.js";
import { update } from "scripts/state.js";
import { groupName, sentence, whole } from "scripts/words.js";

const PAGE_ROWS = { wide: 20, narrow: 10 };

const kindOf = ({ key, format }) => (format ? "number" : key);

function content(rule, { key, format }) {
  if (format) return format(rule[key]);
  return key === "group" ? groupName(rule.group) : sentence(rule, { withGroup: false });
}

function row(rule, isClose) {
  const cells = ORDERS.map((column) =>
    html("td", { class: kindOf(column), "data-title": column.title }, content(rule, column)),
  );
  return html("tr", isClose ? {} : { class: "partial" }, ...cells);
}

export function connect(currentScope) {
  for (const column of ORDERS) {
    const sortBy = () => {
      const { sort, reverse } = currentScope().state;
      update({ sort: column.key, reverse: sort === column.key && !reverse ? "1" : "" });
    };
    const heading = html("th", { scope: "col", class: kindOf(column) });
    heading.append(button({}, sortBy, column.title));
    byId("rules").tHead.rows[0].append(heading);
  }
  byId("download").addEventListener("click", () => download(currentScope().rules));
}

export function draw({ state, rules, closeRules }) {
  ORDERS.forEach(({ key }, index) => {
    const direction = isDescending(state) ? "descending" : "ascending";
    byId("rules").tHead.rows[0].cells[index].ariaSort = key === state.sort ? direction : null;
  });

  const size = PAGE_ROWS[NARROW.matches ? "narrow" : "wide"];
  const start = Number(state.start) in rules ? Number(state.start) : 0;
  const shown = rules.slice(start, start + size);
  const rows = shown.map((rule, index) => row(rule, start + index < closeRules.length));
  byId("rules").tBodies[0].replaceChildren(...rows);

  byId("page").textContent = rules.length
    ? `${whole(start + 1)}–${whole(start + shown.length)} of ${whole(rules.length)}`
    : "No rule matches.";
  byId("download").disabled = !rules.length;
  byId("previous").disabled = start === 0;
  byId("next").disabled = start + size >= rules.length;
  byId("previous").onclick = () => update({ start: String(Math.max(0, start - size)) });
  byId("next").onclick = () => update({ start: String(start + size) });
}
