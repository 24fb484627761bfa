// Support, confidence and lift. Plotly reads HTML in its labels, so it is given numbers only.

import { byId, html, NARROW } from "scripts/dom.js";
import { LEGEND_RANKS, liftAt, liftRank, shade } from "scripts/shade.js";
import { counted, MEASURES, sentence, whole } from "scripts/words.js";

// A key would have to wait for Plotly, so Plotly waits for a pause, and its dots are limited.
const PAUSE_MS = { inSight: 300, outOfSight: 1200 };
const MOST_DOTS = 1000;

let pause;

function describe(rule) {
  if (!rule) return byId("pointed").replaceChildren("No rule matches.");
  const figures = MEASURES.flatMap(({ key, title, format }) => [
    html("dt", {}, title),
    html("dd", {}, format(rule[key])),
  ]);
  byId("pointed").replaceChildren(html("p", {}, sentence(rule)), html("dl", {}, ...figures));
}

const liftLegend = () => ({
  title: { text: "Lift", side: "right" },
  tickvals: LEGEND_RANKS,
  ticktext: LEGEND_RANKS.map((rank) =>
    liftAt(rank).toLocaleString("en", { maximumSignificantDigits: 3 }),
  ),
  thickness: 10,
  outlinewidth: 0,
  ...(NARROW.matches && { orientation: "h", title: { text: "Lift", side: "top" } }),
});

function plot(rules) {
  const chart = byId("scatter");
  const darkestLast = [...rules].sort((a, b) => a.lift - b.lift);
  const supports = rules.map((rule) => rule.support);
  const wide = Math.max(...supports) > 10 * Math.min(...supports);
  const crowded = rules.length > 500;
  const axis = (text) => ({
    title: { text, standoff: 10, font: { size: 14 } },
    tickformat: ".3~p",
    gridcolor: "#e8ecf0",
    zeroline: false,
  });
  const dots = {
    type: "scatter",
    mode: "markers",
    x: darkestLast.map((rule) => rule.support),
    y: darkestLast.map((rule) => rule.confidence),
    hoverinfo: "none",
    marker: {
      size: crowded ? 6 : 10,
      opacity: 0.85,
      line: { color: "white", width: crowded ? 0 : 1 },
      color: darkestLast.map((rule) => liftRank(rule.lift)),
      colorscale: [0, 1].map((rank) => [rank, shade(rank)]),
      cmin: 0,
      cmax: 1,
      colorbar: liftLegend(),
    },
  };
  const layout = {
    xaxis: {
      ...axis(`Support: how common${wide ? " (log scale)" : ""}`),
      ...(wide ? { type: "log", dtick: "D2" } : { type: "linear" }),
    },
    yaxis: axis("Confidence: how reliable"),
    margin: { t: 8, r: 8, b: 56, l: 68 },
    font: { family: getComputedStyle(chart).fontFamily, size: 13, color: "#5a6875" },
    hovermode: "closest",
    // A finger on the chart should scroll the page.
    dragmode: NARROW.matches ? false : "zoom",
  };
  Plotly.react(chart, [dots], layout, { displayModeBar: false, responsive: true });
  for (const event of ["plotly_hover", "plotly_click"]) {
    chart.removeAllListeners(event);
    chart.on(event, ({ points }) => describe(darkestLast[points[0].pointIndex]));
  }
}

export function draw({ rules }) {
  const shown = rules.slice(0, MOST_DOTS);
  byId("scatter-scope").textContent =
    shown.length < rules.length
      ? `These are the first ${whole(shown.length)} of the table’s ${counted(rules.length, "rule")}.`
      : "";
  describe(rules[0]);
  clearTimeout(pause);
  const isBelow = byId("scatter").getBoundingClientRect().top > innerHeight;
  pause = setTimeout(plot, PAUSE_MS[isBelow ? "outOfSight" : "inSight"], shown);
}
