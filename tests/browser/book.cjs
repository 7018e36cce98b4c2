// Uses the built book as a reader would, and compares its answers with the native program's.
//
//     node tests/browser/book.cjs FOLDER_OF_THE_BOOK PROGRAM

const { server } = require("./book/reader.cjs");
const { inBrowser } = require("./support.cjs");

const checks = ["pages", "editing", "playing", "captions", "playground"].flatMap((part) => require(`./book/${part}.cjs`));
server.listen(0, "127.0.0.1", () => inBrowser("book", checks).finally(() => server.close()));
