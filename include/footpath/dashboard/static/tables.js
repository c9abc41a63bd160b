// Searching, sorting and unfolding the rows that a table already holds.
{
  const showRows = (table) => {
    const words = (table.querySelector("input")?.value ?? "").toLowerCase().split(/\s+/);
    const limit = Number(table.dataset.shown);
    let matches = 0;
    for (const row of table.querySelector("tbody").rows) {
      const text = row.textContent.toLowerCase();
      row.hidden = !words.every((word) => text.includes(word)) || ++matches > limit;
    }
    const more = table.querySelector(".more");
    more.hidden = matches <= limit;
    more.textContent = `Show all ${matches}`;
    table.querySelector(".empty").hidden = matches > 0;
  };

  const sortRows = (table, heading) => {
    const isFigure = heading.matches(".figure");
    const descending = heading.ariaSort ? heading.ariaSort === "ascending" : isFigure;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = descending ? "descending" : "ascending";

    const body = table.querySelector("tbody");
    const compare = (a, b) =>
      isFigure
        ? a.dataset.value - b.dataset.value
        : a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    const cells = [...body.rows].map((row) => row.cells[heading.cellIndex]);
    cells.sort((a, b) => (descending ? compare(b, a) : compare(a, b)));
    body.append(...cells.map((cell) => cell.parentElement));
  };

  addEventListener("input", ({ target }) => {
    if (target.matches(".table input")) showRows(target.closest(".table"));
  });
  addEventListener("click", ({ target }) => {
    if (!target.matches(".table button")) return;
    const table = target.closest(".table");
    if (target.matches(".more")) table.dataset.shown = Infinity;
    else sortRows(table, target.closest("th"));
    showRows(table);
  });
}
