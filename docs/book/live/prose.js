// Marks the parts of a page that book.css lays out by their text, which a style sheet cannot see.
{
  const all = (selector) => document.querySelectorAll(`main ${selector}`);

  function span(className, ...children) {
    const made = Object.assign(document.createElement("span"), { className });
    made.append(...children);
    return made;
  }

  // A name such as --max-cost must not break at a hyphen.
  for (const code of all(":not(pre) > code")) code.classList.toggle("short", code.textContent.length <= 30);

  // The highlighter takes a row of a board that begins with # for a command.
  for (const block of all(".language-console")) {
    const lines = block.textContent.split(/^/m).map((line) => {
      if (line.startsWith("$ ")) return span("typed", ...line.split(/(--[\w-]*)/).map((part, n) => (n % 2 ? span("short", part) : part)));
      return line.length > 100 ? span("long", line) : line;
    });
    block.replaceChildren(...lines);
  }

  for (const table of all("table")) {
    const names = [...table.rows[0].cells].map((cell) => cell.textContent);
    const cells = [...table.querySelectorAll("td")];
    cells.forEach((cell) => (cell.dataset.name = names[cell.cellIndex]));
    const isLong = (cell) => cell.textContent.length > 40;
    if (cells.some(isLong) || !table.querySelector('[style*="right"]')) table.className = "sentences";
    else table.className = "figures";
  }
}
