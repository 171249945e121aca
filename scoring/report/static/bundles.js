// The files of data beside a page, which are loaded when it needs them.

import { h } from "./dom.js";

export function remembered(make) {
  const made = new Map();
  return (key) => (made.has(key) ? made : made.set(key, make(key))).get(key);
}

export function unpack({ columns, data }) {
  // Several times as quick as Object.fromEntries, which tells on a chart of 50,000 rows.
  return data.map((values) => {
    const row = {};
    for (let place = 0; place < columns.length; place++) row[columns[place]] = values[place];
    return row;
  });
}

export const loadScript = remembered((src) => {
  const missing = new Error(`The file ${src} is missing. If the report was rewritten, reload the page.`);
  return new Promise((load, fail) =>
    document.head.append(h("script", { src, load, error: () => fail(missing) })),
  );
});

const delivered = new Map();
// A page on disk cannot import a file. So each file in data/ is a plain script, which calls this.
globalThis.deliver = (name, text) => delivered.set(name, text);

export const bundle = remembered(async (name) => {
  await loadScript(`data/${name}.js`);
  const text = atob(delivered.get(name));
  delivered.delete(name);
  const bytes = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
});
