// A plot as an SVG file that stands alone: with its title, its key, and what its figures rest on.

import { about, board } from "./data.js";
import { h } from "./dom.js";
import { many } from "./format.js";
import { DATA } from "./words.js";

const [MARGIN, LEAST_WIDTH] = [24, 720];
const ruler = document.createElement("canvas").getContext("2d");

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

/** The page says these things around each figure, and a file has no page. */
function provenance() {
  const parts = [
    DATA[about.source.kind][0],
    `from a study of ${many(about.cases, "case")}`,
    about.split !== "both" && `${about.split} split`,
    about.narrowed && "narrowed run",
    about.provisional && "provisional references",
    board.every((row) => row.scripted) && "scripted systems only",
    `edition ${about.benchmark_edition}`,
    `chartaudit ${about.versions.chartaudit}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Every heading that the plot stands under, and the words beneath the nearest. */
function captionsOf(plot) {
  const parts = [];
  for (let part = plot.closest("figure, section"); part; part = part.parentNode.closest("figure, section"))
    parts.push(part);
  const headings = parts.map((part) => part.querySelector("figcaption > :first-child, h2, h3").textContent);
  const scenario = document.querySelector("select[name=Scenario]")?.selectedOptions[0].text;
  const title = [...headings, document.querySelector("h1").textContent, scenario].filter(Boolean).join(" · ");
  const lead = (parts[0] ?? document).querySelector("figcaption small, .lead, .note")?.textContent;
  // A file cannot be clicked.
  return [title, lead?.replace(/ Select [^.]*\./, "")];
}

/** Lays things out from left to right, and from the top down. */
class Sheet {
  parts = [];
  y = MARGIN;

  constructor(width, font) {
    Object.assign(this, { width, font });
  }

  measure(text, size, weight = 400) {
    ruler.font = `${weight} ${size}px ${this.font}`;
    return ruler.measureText(text).width;
  }

  text(text, size, weight, fill) {
    const rows = [""];
    for (const word of text.split(" ")) {
      if (rows.at(-1) && this.measure(rows.at(-1) + word, size, weight) > this.width) rows.push("");
      rows.push(`${rows.pop()}${word} `);
    }
    for (const row of rows) {
      this.y += size * 1.4;
      const style = { "font-size": size, "font-weight": weight, fill };
      this.parts.push(svg("text", { x: MARGIN, y: this.y - size * 0.4, ...style }, row.trim()));
    }
    this.y += 6;
  }

  key(items) {
    let x = 0;
    for (const item of items) {
      const [sign, style] = [item.firstElementChild, getComputedStyle(item.firstElementChild)];
      const [mark, name] = [sign.textContent, item.textContent.slice(sign.textContent.length).trim()];
      const [wide, high] = [sign.offsetWidth, sign.offsetHeight];
      const length = wide + this.measure(name, 13) + 22;
      if (x && x + length > this.width) [x, this.y] = [0, this.y + 24];
      const [left, middle] = [MARGIN + x, this.y + 12];
      const paint = { fill: style.backgroundColor, stroke: style.borderTopColor };
      const edge = { "stroke-width": style.borderTopWidth, rx: style.borderRadius === "2px" ? 2 : high / 2 };
      const inside = { fill: "#fff", "font-size": 11, "font-weight": 700, "text-anchor": "middle" };
      this.parts.push(
        svg("rect", { x: left, y: middle - high / 2, width: wide, height: high, ...paint, ...edge }),
        svg("text", { x: left + wide / 2, y: middle + 4, ...inside }, mark),
        svg("text", { x: left + wide + 6, y: middle + 4.5, "font-size": 13 }, name),
      );
      x += length;
    }
    if (items.length) this.y += 30;
  }
}

export async function savePlot(plot) {
  const [width, height] = [Math.max(plot.offsetWidth, LEAST_WIDTH), Math.max(plot.offsetHeight, 160)];
  const drawn = await Plotly.toImage(plot, { format: "svg", width, height, imageDataOnly: true });
  const picture = new DOMParser().parseFromString(drawn, "image/svg+xml").documentElement;
  const { fontFamily, color } = getComputedStyle(document.body);
  const muted = getComputedStyle(document.documentElement).getPropertyValue("--muted");
  const [[title, lead], sheet] = [captionsOf(plot), new Sheet(width, fontFamily)];
  sheet.text(title, 18, 700, color);
  if (lead) sheet.text(lead, 13, 400, muted);
  sheet.parts.push(svg("g", { transform: `translate(${MARGIN} ${sheet.y})` }, picture));
  sheet.y += height + 6;
  sheet.key(plot.closest(".card, figure, section, main").querySelectorAll(":scope > .key li"));
  sheet.text(provenance(), 12, 400, muted);
  const size = { width: width + 2 * MARGIN, height: Math.ceil(sheet.y + MARGIN / 2) };
  const whole = svg(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}`, "font-family": fontFamily, fill: color },
    svg("title", {}, title),
    svg("rect", { ...size, fill: "#fff" }),
    ...sheet.parts,
  );
  const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(whole))}`;
  const name = title.toLowerCase().match(/[a-z0-9]+/g) ?? ["figure"];
  h("a", { href, download: `${name.join("-").slice(0, 100)}.svg` }).click();
}
