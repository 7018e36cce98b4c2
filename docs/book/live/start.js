// Browsers run no workers or modules for a page that was opened as a file, so there the pictures stand in.
if (location.protocol !== "file:") {
  if (document.querySelector(".live")) import("./diagrams.js");
} else {
  for (const place of document.querySelectorAll(".live")) {
    const note = place.appendChild(document.createElement("p"));
    note.className = "live-note";
    note.textContent = "This diagram comes alive when the book is served: run docs/build --serve.";
  }
}
