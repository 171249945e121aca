// Drawing with Plotly. It is large, so it is loaded after the page's text and tables are up.

import { loadScript } from "./bundles.js";
import { h } from "./dom.js";
import { savePlot } from "./saving.js";

export const INK = "#1b2733";
const MUTED = "#566573";
const GRID = "#e6eaee";

/** Plotly reads a little HTML in its labels. */
export const plain = (text) =>
  String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
export const lines = (...texts) => texts.filter(Boolean).map(plain).join("<br>");
export const clipped = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

export const axis = (title, more = {}) => ({
  title: { text: plain(title), standoff: 8, font: { size: 12, color: MUTED } },
  gridcolor: GRID,
  ticks: "",
  zeroline: false,
  fixedrange: true,
  automargin: true,
  ...more,
});
export const shareAxis = (title, more = {}) =>
  axis(title, { tickformat: ".0%", range: [-0.04, 1.04], ...more });
export const namedAxis = (names, more) =>
  axis("", { tickvals: [...names.keys()], ticktext: names.map(plain), showgrid: false, ...more });
export const downward = (names, more) => namedAxis(names, { range: [names.length - 0.5, -0.5], ...more });

const unplotted = new Map();
const nearby = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).map((entry) => drawPlot(entry.target)),
  { rootMargin: "600px" },
);

/** A point's `customdata` is the address that a click on it leads to. */
export function plot(label, height, traces, layout, width = 0) {
  const style = `height:${height}px;min-width:${width}px`;
  const element = h("div.plot", { role: "img", "aria-label": label, "aria-busy": "true", style });
  const hovering = traces.map((trace) => ({ hoverinfo: trace.hovertext ? "text" : "skip", ...trace }));
  unplotted.set(element, [hovering, layout]);
  nearby.observe(element);
  const click = () => drawPlot(element).then(() => savePlot(element));
  const save = h("p.saving", h("button.jump", { type: "button", click }, "Save figure"));
  return [width ? h("div.scroll.bare", { tabindex: 0 }, element) : element, save];
}

async function drawPlot(element) {
  await loadScript("plotly.min.js");
  if (!unplotted.has(element)) return;
  const [traces, layout] = unplotted.get(element);
  unplotted.delete(element);
  nearby.unobserve(element);
  if (!element.isConnected) return;
  const style = {
    font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: INK },
    margin: { l: 8, r: 12, t: 8, b: 8 },
    paper_bgcolor: "#fff",
    plot_bgcolor: "#fff",
    hovermode: "closest",
    hoverlabel: { bgcolor: INK, bordercolor: INK, font: { color: "#fff" }, align: "left" },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
    showlegend: false,
    dragmode: false,
  };
  await Plotly.newPlot(element, traces, { ...style, ...layout }, { displayModeBar: false, responsive: true });
  element.on("plotly_click", ({ points: [point] }) => point.customdata && location.assign(point.customdata));
  element.removeAttribute("aria-busy");
}

export function releasePlots(page) {
  for (const element of page.querySelectorAll(".js-plotly-plot")) Plotly.purge(element);
}

/** Those out of sight are drawn in idle moments, so that they are there to be printed. */
export async function drawTheRest() {
  for (const element of [...unplotted.keys()]) {
    await new Promise((done) => setTimeout(done, 50));
    await drawPlot(element);
  }
}
