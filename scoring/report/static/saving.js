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
    many(about.cases, "case"),
    about.split !== "both" && `${about.split} split`,
    about.narrowed && "narrowed run",
    about.provisional && "provisional references",
    board.every((row) => row.scripted) && "scripted systems only",
    `edition ${about.benchmark_edition}`,
    `chartaudit ${about.versions.chartaudit}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** The heading nearest to the plot, the words beneath that, and the name of the page if it has a subject. */
function captionsOf(plot) {
  const part = plot.closest("figure, section, main");
  const own = part.querySelector("figcaption > :first-child, h1, h2, h3");
  const lead = part.querySelector("figcaption small, .lead, .note")?.textContent;
  const above = part.matches("figure") && part.closest("section").querySelector("h2").textContent;
  const page = document.querySelector("h1");
  const subject = location.hash.startsWith("#/system/") && page.textContent;
  const scenario = subject && document.querySelector("select[name=Scenario]").selectedOptions[0].text;
  const title = [above, own.textContent, subject && `${subject}, ${scenario}`].filter(Boolean).join(" · ");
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
  sheet.key(plot.closest(".card > *, figure > *, section > *").parentNode.querySelectorAll(":scope > .key li"));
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
