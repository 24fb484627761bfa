// How often each way of making offers found an item that was hidden from a basket.

import { BY, EVALUATION } from "scripts/data.js";
import { bar, byId, html, muted } from "scripts/dom.js";
import { counted, groupName, percent } from "scripts/words.js";

const METHODS = {
  rules: "Offering by rules",
  pairs: "Offering partners, by pairs",
  bestsellers: "Offering bestsellers",
};

function methodRow({ method, rate, low, high, coverage }, highest) {
  const facts = [
    low === null ? "" : `95% interval ${percent(low)} to ${percent(high)}`,
    coverage < 1 ? `had an offer ${percent(coverage)} of the time` : "",
  ];
  return html(
    "li",
    {},
    html("span", {}, METHODS[method], ": ", html("strong", {}, percent(rate))),
    bar(highest && rate / highest),
    muted(facts.filter(Boolean).join(" · ")),
  );
}

function trial(group) {
  const rows = Object.keys(METHODS).flatMap((method) =>
    EVALUATION.filter((row) => row.group === group && row.method === method && row.baskets),
  );
  const heading = BY ? html("h4", {}, `In ${BY} `, groupName(group)) : "";
  if (!rows.length) return html("div", {}, heading, muted("No basket was tested there."));
  const [{ baskets, k }] = rows;
  const highest = Math.max(...rows.map(({ rate }) => rate));
  const said =
    `In ${counted(baskets, "basket")}, each item was hidden in turn. ` +
    `This is how often it was among the first ${counted(k, "offer")} made for the rest.`;
  const methods = html("ol", {}, ...rows.map((row) => methodRow(row, highest)));
  return html("div", {}, heading, html("p", { class: "muted" }, said), methods);
}

export function draw({ groups }) {
  byId("evaluation").replaceChildren(
    ...(groups.length ? groups : [EVALUATION[0].group]).map(trial),
  );
}
