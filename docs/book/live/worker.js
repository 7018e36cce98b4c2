// Carries JSON to and from the WebAssembly module. src/web/host.rs is the other side.
"use strict";

let instance, bytes;

const memory = (address, length) => new Uint8Array(instance.exports.memory.buffer, address >>> 0, length >>> 0);

const host = {
  milliseconds: () => performance.now(),
  receive: (address) => memory(address, bytes.length).set(bytes),
  send: (address, length) => postMessage(JSON.parse(new TextDecoder().decode(memory(address, length)))),
};

onmessage = ({ data: { module, request } }) => {
  try {
    instance ??= new WebAssembly.Instance(module, { host });
    bytes = new TextEncoder().encode(JSON.stringify(request));
    instance.exports.answer(bytes.length);
  } catch (error) {
    // A panic has sent its own message by now. What is left is a full stack, or full memory.
    const cause = error instanceof WebAssembly.RuntimeError ? "needs more memory than a page has" : "goes deeper than a page allows";
    postMessage({ crash: `this search ${cause}; try a smaller puzzle or another engine, or run the command below` });
  }
};
