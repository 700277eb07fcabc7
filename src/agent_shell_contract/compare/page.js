"use strict";
// Filters the matrix and opens what a link names. Text is only ever moved, never parsed as HTML.

const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const matrix = byId("matrix");
const dialog = byId("evidence");
const rows = all("tr[data-id]", matrix);
const ticks = all("#choose input");
const cellsOf = (row) => [...row.cells].slice(1);
const heads = cellsOf(matrix.tHead.rows[0]);
const rowOf = new Map(rows.map((row) => [row.dataset.id, row]));
const titleOf = (row) => row.querySelector("th a").textContent;
const placeOf = (element) => element.querySelector("a").hash.slice(1);
// With more columns than this, their names stand upright.
const MOST_LEVEL_NAMES = 4;

const legend = all("#fixtures .legend li");
const stateOf = new Map(legend.map((item) => [item.firstChild.textContent, item.dataset.state]));
for (const cell of rows.flatMap(cellsOf)) {
  cell.dataset.state = cell.ariaLabel = stateOf.get(cell.textContent) ?? "not run";
}
for (const link of all("#symptoms td a")) link.ariaLabel = link.title;

// Filters

function wanted(row) {
  const shown = cellsOf(row).filter((cell) => !cell.hidden);
  const states = new Set(shown.map((cell) => cell.dataset.state));
  return (
    ["", row.parentElement.id].includes(byId("symptom").value) &&
    ["", row.dataset.id.split("-")[0]].includes(byId("family").value) &&
    ["", row.dataset.level].includes(byId("level").value) &&
    row.cells[0].textContent.toLowerCase().includes(byId("find").value.trim().toLowerCase()) &&
    (!byId("differences").checked || states.size > 1) &&
    (!byId("failures").checked || states.has("fail") || states.has("error"))
  );
}

function filter() {
  const chosen = new Set(ticks.filter((tick) => tick.checked).map((tick) => tick.value));
  heads.forEach((head, column) => {
    const hidden = !chosen.has(head.dataset.key);
    if (head.hidden === hidden) return;
    for (const cell of [head, ...rows.map((row) => row.cells[column + 1])]) cell.hidden = hidden;
  });
  for (const row of rows) row.hidden = !wanted(row);
  for (const group of matrix.tBodies) {
    group.hidden = !group.querySelector("tr[data-id]:not([hidden])");
    group.rows[0].cells[1].colSpan = Math.max(chosen.size, 1);
  }
  matrix.classList.toggle("upright", chosen.size > MOST_LEVEL_NAMES);
  const count = rows.filter((row) => !row.hidden).length;
  byId("shown").value = `${count} of ${rows.length} fixtures`;
  fit();
  enterAt(matrix, stops(matrix)[0]?.[0]);
}

// A table that fits scrolls with the page; one that does not gets a frame of its own.
function fit() {
  const frame = matrix.parentElement;
  frame.classList.toggle("fits", matrix.offsetWidth <= frame.offsetWidth);
}

byId("choose").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  for (const tick of ticks) {
    tick.checked = ["all", tick.closest("fieldset").name].includes(target.value);
  }
  filter();
});

// What links open

function make(name, className, ...content) {
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...content);
  return element;
}

// In a fixture's sentences, a pair of backticks means code.
function copyOf(id) {
  const copy = byId(id).content.cloneNode(true);
  for (const sentences of all("p:not(.caveat)", copy)) {
    const parts = sentences.textContent.split(/`([^`]+)`/);
    sentences.replaceChildren(...parts.map((text, n) => (n % 2 ? make("code", "", text) : text)));
  }
  return copy;
}

function link(place, text) {
  return Object.assign(make("a", "", text), { href: `#${place}` });
}

function sign(cell) {
  const { state } = cell.dataset;
  const lesser = state === "fail" && cell.parentElement.dataset.level === "should";
  return make("span", `mark ${lesser ? "should" : state}`, cell.textContent);
}

const isFailure = (cell) => cell.querySelector("a") !== null;
const headOf = (cell) => heads[cell.cellIndex - 1];
const nameOf = (row) => `${row.dataset.id}, ${row.dataset.level}`;

function reason(cell) {
  const listed = all("[data-ids]", byId(placeOf(headOf(cell))).content);
  const id = cell.parentElement.dataset.id;
  return listed.find((item) => item.dataset.ids.split("\n").includes(id))?.lastChild.textContent;
}

function evidence(cell) {
  return isFailure(cell) ? copyOf(placeOf(cell)) : make("p", "", reason(cell) ?? "");
}

function verdict(cell) {
  const head = headOf(cell);
  const words = [make("b", "", cell.dataset.state), " on ", link(placeOf(head), head.dataset.label)];
  return make("p", "verdict", sign(cell), make("span", "", ...words, make("small", "", head.title)));
}

function show(name, subtitle, ...content) {
  byId("evidence-name").textContent = name;
  byId("evidence-title").textContent = subtitle;
  byId("evidence-body").replaceChildren(...content);
  if (dialog.open) dialog.querySelector("button").focus();
  else dialog.showModal();
  dialog.scrollTop = 0;
}

function showCell(cell) {
  const row = cell.parentElement;
  show(titleOf(row), nameOf(row), verdict(cell), evidence(cell), copyOf(placeOf(row.cells[0])));
}

function fold(summary, open, ...content) {
  return Object.assign(make("details", "", make("summary", "", ...summary), ...content), { open });
}

function showFixture(row) {
  const about = copyOf(placeOf(row.cells[0]));
  const cells = cellsOf(row);
  const each = (cell) => [verdict(cell), evidence(cell)];
  if (cells.length <= 2) return show(titleOf(row), nameOf(row), ...cells.flatMap(each), about);
  const failures = cells.filter(isFailure).map((cell) => {
    return fold([sign(cell), headOf(cell).dataset.label], false, ...each(cell));
  });
  const count = cells.filter((cell) => cell.dataset.state === "fail").length;
  const heading = make("h3", "", `Fails on ${count} of ${cells.length} runners`);
  show(titleOf(row), nameOf(row), about, heading, ...failures);
}

function showMark(mark, place) {
  const [, key, symptom] = place.split("--");
  const head = heads.find((each) => each.dataset.key === key);
  const group = byId(`symptom--${symptom}`);
  const named = byId(`failures-${place}`) ? all("li", byId(`failures-${place}`).content) : [];
  const notes = { follower: "may follow from the above", elsewhere: "counted in another column" };
  const failures = named.map((item, index) => {
    const row = rowOf.get(item.textContent);
    const cell = row.cells[head.cellIndex];
    const note = [nameOf(row), notes[item.className]].filter(Boolean).join("; ");
    const summary = [sign(cell), make("span", "", titleOf(row), make("small", "", note))];
    const alone = index === 0 && named.every((other) => other === item || other.className);
    const part = fold(summary, alone, evidence(cell), copyOf(placeOf(row.cells[0])));
    part.className = item.className;
    return part;
  });
  const listed = new Set(named.map((item) => item.textContent));
  const cells = all("tr[data-id]", group)
    .filter((row) => !listed.has(row.dataset.id))
    .map((row) => row.cells[head.cellIndex]);
  const others = [...new Set(cells.map((cell) => cell.dataset.state))].sort().map((state) => {
    const alike = cells.filter((cell) => cell.dataset.state === state);
    const items = alike.map((cell) => {
      const row = cell.parentElement;
      const place = placeOf(isFailure(cell) ? cell : row.cells[0]);
      return make("li", "", link(place, titleOf(row)), make("small", "", reason(cell) ?? ""));
    });
    const words = `${alike.length} ${state}${state === "fail" ? ", counted in another column" : ""}`;
    return fold([sign(alike[0]), words], !named.length, make("ul", "", ...items));
  });
  const meaning = all("#symptoms thead th")[mark.parentElement.cellIndex].title;
  show(
    `${group.rows[0].cells[0].textContent}: ${head.dataset.label}`,
    head.title,
    make("p", "", make("b", "", `${mark.title}.`)),
    make("p", "caveat", meaning),
    ...failures,
    ...(others.length && named.length ? [make("h3", "", "The symptom's other fixtures")] : []),
    ...others,
  );
}

// Returns whether the place is one that opens, rather than one to scroll to.
function open(place) {
  const source = all("main a").find((each) => each.hash === `#${place}` && each.closest("table"));
  if (!source) return false;
  const kind = place.split("--")[0];
  if (kind === "mark") showMark(source, place);
  else if (kind === "on") showCell(source.parentElement);
  else if (kind === "fixture") showFixture(source.closest("tr"));
  else if (kind === "runner") {
    show(heads.find((head) => placeOf(head) === place).dataset.label, "", copyOf(place));
  } else {
    byId("symptom").value = place;
    filter();
    byId("filters").scrollIntoView();
  }
  return true;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const address = target.closest("a")?.getAttribute("href");
  if (target === dialog) {
    dialog.close();
  } else if (address?.startsWith("#")) {
    // With a key held, the link opens in a tab of its own.
    if (!event.ctrlKey && !event.metaKey && open(address.slice(1))) event.preventDefault();
  } else if (target.matches("#matrix td[data-state]")) {
    enterAt(matrix, target);
    target.focus();
    showCell(target);
  }
});

// Keys: each table is one stop for the Tab key, and the arrow keys move within it.

const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const entries = new Map();

function stops(table) {
  const lines = all("tr:not(.band)", table).filter((row) => !row.closest("[hidden]"));
  const visible = (row) => [...row.cells].filter((cell) => !cell.hidden);
  return lines.map((row) => visible(row).map((cell) => cell.querySelector("a") ?? cell));
}

function enterAt(table, stop) {
  if (entries.get(table)) entries.get(table).tabIndex = -1;
  if (stop) stop.tabIndex = 0;
  entries.set(table, stop);
}

for (const table of all("[role=grid]")) {
  for (const each of all("a", table)) each.tabIndex = -1;
  enterAt(table, table.querySelector("tbody a"));
  table.addEventListener("keydown", (event) => {
    if (["Enter", " "].includes(event.key)) {
      event.preventDefault();
      return event.target.click();
    }
    if (!(event.key in MOVES) || event.altKey) return;
    event.preventDefault();
    const [down, right] = MOVES[event.key];
    const grid = stops(table);
    const line = grid.findIndex((each) => each.includes(event.target));
    const next = grid[line + down]?.[grid[line]?.indexOf(event.target) + right];
    if (!next) return;
    enterAt(table, next);
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

byId("filters").hidden = false;
byId("filters").addEventListener("submit", (event) => event.preventDefault());
// A browser puts back the controls' last values after this script has run.
for (const event of ["input", "change", "pageshow"]) addEventListener(event, filter);
addEventListener("resize", fit);
addEventListener("hashchange", () => open(location.hash.slice(1)));
filter();
open(location.hash.slice(1));
