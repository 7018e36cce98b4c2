// The crate, running in a worker so that no search can freeze the page. src/web answers the requests.

let compiled;

async function compile() {
  const response = await fetch(new URL("statesearch.wasm", import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Library {
  #worker = null;
  #waiting = [];

  // Resolves to the answer, or rejects with the library's own message. Answers come in order.
  ask(request, onProgress = () => {}) {
    const worker = (this.#worker ??= this.#start());
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject, onProgress });
      (compiled ??= compile()).then(
        (module) => worker.postMessage({ module, request }),
        (error) => this.stop(error),
      );
    });
  }

  // Ends whatever is running, and frees its memory.
  stop(reason = new DOMException("Stopped.", "AbortError")) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting.splice(0).forEach(({ reject }) => reject(reason));
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url));
    worker.onerror = () => this.stop(new Error("the search could not be started"));
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.progress) this.#waiting[0].onProgress(data.progress);
      else if (data.crash) this.stop(new Error(data.crash));
      else if (data.error) this.#waiting.shift().reject(new Error(data.error));
      else this.#waiting.shift().resolve(data.answer);
    };
    return worker;
  }
}

// For diagrams, whose searches are over in a moment.
export const shared = new Library();
