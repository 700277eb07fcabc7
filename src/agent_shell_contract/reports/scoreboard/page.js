"use strict";
// Filters the table and opens a cell's evidence. Text is only ever moved, never parsed as HTML.

const byId = (id) => document.getElementById(id);
const matrix = byId("matrix");
const rows = [...matrix.querySelectorAll("tr[data-id]")];
const ticks = [...document.querySelectorAll("#runners input")];
const names = [...matrix.tHead.rows[0].cells].slice(1);
const cellsOf = (row) => [...row.cells].slice(1);

function wanted(row) {
  const shown = cellsOf(row).filter((cell) => !cell.hidden);
  const statuses = new Set(shown.map((cell) => cell.dataset.status));
  const text = [...row.cells[0].children].map((part) => part.textContent).join(" ");
  return (
    ["", row.dataset.family].includes(byId("family").value) &&
    ["", row.dataset.level].includes(byId("level").value) &&
    text.toLowerCase().includes(byId("find").value.trim().toLowerCase()) &&
    (!byId("differences").checked || statuses.size > 1) &&
    (!byId("failures").checked || statuses.has("fail") || statuses.has("error"))
  );
}

function filter() {
  for (const cells of [names, ...rows.map(cellsOf)]) {
    cells.forEach((cell, column) => (cell.hidden = !ticks[column].checked));
  }
  for (const row of rows) row.hidden = !wanted(row);
  const columns = ticks.filter((tick) => tick.checked).length;
  for (const family of matrix.tBodies) {
    family.hidden = !family.querySelector("tr[data-id]:not([hidden])");
    family.rows[0].cells[1].colSpan = Math.max(columns, 1);
  }
  const count = rows.filter((row) => !row.hidden).length;
  byId("shown").value = `${count} of ${rows.length} fixtures`;
  // A table that fits scrolls with the page; one that does not gets a frame of its own.
  const frame = matrix.parentElement;
  frame.classList.toggle("fits", matrix.offsetWidth <= frame.offsetWidth);
}

function open(row, cells) {
  const evidence = (cell) => cell.querySelector("template").content.cloneNode(true);
  byId("evidence-name").textContent = row.dataset.id;
  byId("evidence-title").textContent = row.querySelector("small").textContent;
  const parts = cells.map((cell) => {
    const part = evidence(cell);
    part.querySelector(".verdict").append(` on ${names[cell.cellIndex - 1].title}`);
    return part;
  });
  byId("evidence-body").replaceChildren(...parts, evidence(row.cells[0]));
  byId("evidence").showModal();
  byId("evidence").scrollTop = 0;
}

document.addEventListener("click", ({ target }) => {
  if (target === byId("evidence")) {
    target.close();
  } else if (target.matches("#matrix button")) {
    open(target.closest("tr"), [target.parentElement]);
  } else if (target.dataset.open) {
    const row = rows.find((each) => each.dataset.id === target.dataset.open);
    open(row, [...row.querySelectorAll("[data-status]")]);
  }
});

// The table is one stop for the Tab key, and the arrow keys move within it.
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const buttons = [...matrix.querySelectorAll("button")];
function enterAt(entry) {
  for (const button of buttons) button.tabIndex = button === entry ? 0 : -1;
}
matrix.addEventListener("keydown", (event) => {
  if (!(event.key in MOVES) || !buttons.includes(event.target)) return;
  event.preventDefault();
  const [down, right] = MOVES[event.key];
  let row = rows.indexOf(event.target.closest("tr"));
  let column = event.target.parentElement.cellIndex;
  for (let cell; (cell = rows[(row += down)]?.cells[(column += right)]); ) {
    const button = cell.querySelector("button");
    if (button?.offsetParent) {
      enterAt(button);
      return button.focus();
    }
  }
});

function refresh() {
  filter();
  enterAt(buttons.find((button) => !button.closest("[hidden]")));
}

byId("filters").hidden = false;
byId("filters").addEventListener("submit", (event) => event.preventDefault());
// A browser puts back the controls' last values after this script has run.
for (const event of ["input", "change", "resize", "pageshow"]) addEventListener(event, refresh);
refresh();
