// What is written into the page. `flags` holds what scoring/report/flags.py decided.

import { remembered, unpack } from "./bundles.js";

const given = JSON.parse(document.getElementById("data").textContent);
export const { about, flags, tables, records, validation } = given;
export const ALL = "(all)";

const allRows = remembered((name) => (tables[name] ? unpack(tables[name]) : []));

export const where = (rows, wanted = {}) =>
  rows.filter((row) => Object.keys(wanted).every((name) => row[name] === wanted[name]));
export const rowsOf = (name, wanted) => where(allRows(name), wanted);
export const sum = (rows, value) => rows.reduce((total, row) => total + (value(row) ?? 0), 0);

export const board = rowsOf("leaderboard");
export const ranked = board.filter((row) => row.rank != null);
export const systems = new Map(board.map((row) => [row.system, row]));
export const scenarios = new Map(Object.entries(about.scenarios));
export const scenariosWith = (flag) => [...scenarios.keys()].filter((name) => scenarios.get(name)[flag]);
/** Whether a row is of a system that handed in answer files, so that nothing is known of its route. */
export const fromFile = (row) => systems.get(row.system)?.ranked_by === "accuracy";
export const [traced, apart] = [board.filter((row) => !fromFile(row)), board.filter(fromFile)];
export const judged = Object.keys(about.judges).length > 0;
export const rankedBy = judged ? "defect_free_accuracy" : "trace_clean_accuracy";
const cards = new Map(rowsOf("scorecard").map((row) => [`${row.system}/${row.scenario}`, row]));
export const cardOf = (system, scenario = ALL) => cards.get(`${system}/${scenario}`);
export const inBoardOrder = (rows) => board.flatMap(({ system }) => where(rows, { system }));

/** Those that a reader is choosing between: the real systems or, with none, the scripted ones. */
export const contenders = board.some((row) => !row.scripted) ? where(board, { scripted: false }) : board;
