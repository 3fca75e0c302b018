// Read two columns as spreadsheets give them.
"use strict";

/** NaN unless the cell is a number with this decimal mark. @param {string} cell @param {string} mark */
function readNumber(cell, mark) {
  const text = cell.replace(/\s*[\p{Sc}%원]\s*/u, "").replace(/^\((.*)\)$/, "-$1");
  const group = `[${mark === "." ? "," : "."} '’]`;
  const whole = `\\d*|[1-9]\\d{0,2}(${group}\\d{2,3})*${group}\\d{3}`;
  if (!new RegExp(`^[-+]?(${whole})([${mark}]\\d*)?(e[-+]?\\d+)?$`, "i").test(text)) return NaN;
  return parseFloat(text.replace(new RegExp(group, "g"), "").replace(",", "."));
}

/** A date that starts with its year, in years. @param {string} cell */
function readDate(cell) {
  const [, date, hour, minute, second] = /^(.*?)(?:[ T](\d\d?):(\d\d)(?::(\d\d))?)?$/.exec(cell) ?? [];
  const found =
    /^(\d{4})[-/.년] ?(\d\d?)(?:[-/.월] ?(?:(\d\d?)[.일]?)?)?$/.exec(date) ??
    /^(19\d\d|20\d\d)(\d\d)(\d\d)?$/.exec(date);
  if (!found) return NaN;
  const month = +found[2] - 1;
  const time = Date.UTC(+found[1], month, +(found[3] ?? 1), +hour || 0, +minute || 0, +second || 0);
  if (new Date(time).getUTCMonth() !== month) return NaN;
  // Years of equal length keep days evenly spaced.
  return rounded(2000 + (time - Date.UTC(2000)) / 864e5 / 365.2425, 13);
}

/** Whether a column holds dates. @param {string[]} cells */
function areDates(cells) {
  if (isNaN(readNumber(cells[0], "."))) return isFinite(readDate(cells[0]));
  // 2019.10 and 201910 are months only if every row is, and they span several years.
  const years = new Set(cells.map((cell) => cell.slice(0, 4)));
  const allDates = cells.every((cell) => cell.length === cells[0].length && isFinite(readDate(cell)));
  return allDates && !/\.\d$/.test(cells[0]) && (years.size > 1 || cells[0].length > 7);
}

/** @param {string} line @param {string} separator */
const cellsOf = (line, separator) =>
  (separator === " " ? line.trim().replace(/ +/g, " ") : line)
    .split(new RegExp(`${separator}(?=[^"]*(?:"[^"]*"[^"]*)*$)`))
    .map((cell) => cell.trim().replace(/^"(.*)"$/, "$1").trim());

/** @param {string} pasted @param {string} chosenMark "." or ",", or empty to detect it @returns {Data} */
function readColumns(pasted, chosenMark) {
  const lines = pasted
    .replace(/[−–]/g, "-")
    .replace(/[^\S\t\r\n]/g, " ")
    .split(/\r\n?|\n/)
    .map((text, index) => ({ text: text.slice(0, 1000), line: index + 1 }))
    .filter(({ text }) => /[^\s,;]/.test(text));
  /** @param {string} cell */
  const isValue = (cell) => [readNumber(cell, "."), readNumber(cell, ","), readDate(cell)].some(isFinite);
  /** @param {string} separator */
  const pairs = (separator) =>
    lines.slice(0, 50).filter(({ text }) => `${cellsOf(text, separator).map(isValue)}` === "true,true").length;
  const separator =
    [..."\t;"].find((mark) => lines.slice(-5).some(({ text }) => text.trim().includes(mark))) ??
    (pairs(" ") > pairs(",") && !/\d, /.test(pasted) ? " " : ",");
  const table = lines.slice(0, 2 * PLAYGROUND.mostPoints).map(({ text, line }) => {
    return { line, cells: cellsOf(text, separator) };
  });
  const first = table.findIndex(({ cells }) => cells.some(isValue));
  if (first < 0) throw new Refusal(say("noNumbers"));
  if (lines.length - first > PLAYGROUND.mostPoints) throw new Refusal(say("tooMany"));
  const body = table.slice(first);
  // Only a column that is empty throughout can be left out.
  const rows = body.map(({ line, cells }) => {
    return { line, cells: cells.filter((_, column) => body.some((row) => row.cells[column])) };
  });
  /** @param {string} key @param {number} index of a cell, counting row by row */
  const refusal = (key, index) => {
    const { line, cells } = rows[index >> 1];
    const count = cells.filter(Boolean).length;
    return new Refusal(say(key, { line, count, cell: cells[index % 2]?.slice(0, 40) }));
  };
  const odd = rows.findIndex(({ cells }) => cells.length !== 2 || !cells.every(Boolean));
  if (odd >= 0) throw refusal("columns", 2 * odd);

  const cells = rows.flatMap((row) => row.cells);
  const dated = areDates(rows.map((row) => row.cells[0]));
  const [point, comma] = [...(chosenMark.repeat(2) || ".,")].map((mark) =>
    cells.map((cell, i) => (dated && i % 2 === 0 ? readDate(cell) : readNumber(cell, mark))),
  );
  const [pointFails, commaFails] = [point, comma].map((values) => values.findIndex(isNaN));
  if (pointFails >= 0 && commaFails >= 0) throw refusal("unreadable", Math.max(pointFails, commaFails));
  const values = pointFails < 0 ? point : comma;
  const unsure = pointFails === commaFails ? point.findIndex((value, i) => value !== comma[i]) : -1;
  if (unsure >= 0 && separator !== ",") {
    // 1.234 is a decimal, unless the reader's own locale would write a thousand so.
    if (`${cells[unsure]}${(0.5).toLocaleString()}`.includes(",")) throw refusal("ambiguous", unsure);
  }
  const huge = values.findIndex((value) => Math.abs(value) > LARGEST_NUMBER);
  if (huge >= 0) throw refusal("huge", huge);
  const [x, y] = [0, 1].map((column) => values.filter((_, i) => i % 2 === column));
  return { x, y, xRange: rangeAround(x, 0.12), yRange: rangeAround(y, 0.35) };
}
