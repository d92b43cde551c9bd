// Runs the engine. It is given a clock and a way to send messages, and can reach nothing else.

const MILLISECONDS_BETWEEN_REPORTS = 100;

/**
 * @typedef {{from: number, to: number, severity: "error" | "info", message: string}} Place
 * @typedef {"unloaded" | "crashed"} Trouble What went wrong with the engine itself.
 * @typedef {{text: string, places?: Place[], limit?: "time" | "memory", trouble?: Trouble, reached?: string}} Failure
 * @typedef {{answer?: any, failure?: Failure, warning?: string, progress?: number}} Message
 */

/**
 * Carries out one request. Each has an instance of its own, so none inherits another's memory or faults.
 * @param {WebAssembly.Module} module
 * @param {object} request
 * @param {(message: Message) => void} send
 */
export async function run(module, request, send) {
  let reported = performance.now();
  const host = {
    // The engine asks the time to check its limits, so all long work passes here.
    milliseconds() {
      const now = performance.now();
      if (now - reported > MILLISECONDS_BETWEEN_REPORTS) {
        reported = now;
        send({ progress: engine.progress() });
      }
      return now;
    },
    /** @type {(address: number, length: number) => void} */
    receive: (address, length) => send(JSON.parse(new TextDecoder().decode(bytes(address, length)))),
  };
  /** @type {any} */
  const engine = (await WebAssembly.instantiate(module, { host })).exports;
  /** @type {(address: number, length: number) => Uint8Array} */
  const bytes = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);
  const text = new TextEncoder().encode(JSON.stringify(request));
  bytes(engine.prepare(text.length), text.length).set(text);
  try {
    engine.run();
  } catch (error) {
    if (error instanceof RangeError) send({ failure: { text: "calls are nested too deeply for a browser" } });
    else send({ failure: { text: String(error), trouble: "crashed" } });
  }
}
