// The cases and attempts, which are loaded when a page needs them.

import { bundle, remembered, unpack } from "./bundles.js";
import { records, systems } from "./data.js";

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
