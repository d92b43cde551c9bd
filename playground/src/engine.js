// The engine in a worker, so that the page never waits and any work can be stopped.

const compiled = fetch("engine.wasm")
  .then((response) => response.arrayBuffer())
  .then(WebAssembly.compile);

/** @typedef {import("./host.js").Message & {stopped?: boolean}} Reply */

/** Does one job at a time. A new one stops the last. */
export class Engine {
  /** @type {Worker | undefined} */
  #worker = new Worker("worker.js", { type: "module" });
  /** @type {((reply: Reply) => void) | undefined} */
  #settle;

  /**
   * @param {object} request
   * @param {(message: Reply) => void} [listen] Is told of progress and warnings.
   * @returns {Promise<Reply>}
   */
  ask(request, listen) {
    this.stop();
    this.#worker ??= new Worker("worker.js", { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve) => {
      /** @param {Reply} reply */
      const settle = (reply) => {
        if (this.#settle !== settle) return;
        this.#settle = undefined;
        resolve(reply);
      };
      this.#settle = settle;
      worker.onmessage = ({ data }) => {
        // After a panic the engine sends its message, and the host then reports the trap as well.
        if (data.failure) this.#dismiss();
        if ("answer" in data || data.failure) settle(data);
        else listen?.(data);
      };
      compiled.then(
        (module) => worker.postMessage({ module, request }),
        (error) => settle({ failure: { text: String(error), trouble: "unloaded" } }),
      );
    });
  }

  stop() {
    if (!this.#settle) return;
    this.#dismiss();
    this.#settle({ stopped: true });
  }

  #dismiss() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
