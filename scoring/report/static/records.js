// The cases and attempts, which are loaded when a page needs them.

import { records, remembered, systems, unpack } from "./data.js";
import { h } from "./dom.js";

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

const attemptsOf = remembered(async (system) => unpack(await bundle(records.attempts[system])));
export const loadAttempts = async (names = [...systems.keys()]) =>
  (await Promise.all(names.map(attemptsOf))).flat();
export const byCase = (rows) => Map.groupBy(rows, (row) => row.case_id);

export const loadCases = remembered(async () => {
  const found = await bundle(records.cases);
  const names = ["references", "panel_votes", "review_labels", "review_queue"];
  const [references, votes, labels, queue] = names.map((name) => byCase(unpack(found[name])));
  const whole = (row) => ({
    ...row,
    reference: references.get(row.case_id)?.[0],
    votes: votes.get(row.case_id) ?? [],
    labels: labels.get(row.case_id) ?? [],
    queued: queue.get(row.case_id)?.[0].reason,
  });
  const cases = new Map(unpack(found.cases).map((row) => [row.case_id, whole(row)]));
  return { cases, missing: unpack(found.missing_cases) };
});
