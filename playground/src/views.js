// Each command's answer, as elements.
import { make } from "../../crates/report/src/document/play.js";
import { relay, say } from "./words.js";

/** @typedef {import("./words.js").Key} Key */

/** @type {(count: number) => string} */
export const grouped = (count) => count.toLocaleString("en");

/** @type {(tone: string, text: string) => HTMLElement} */
const verdict = (tone, text) => make("h2", { className: `verdict ${tone}` }, text);

/** @type {(key: Key, onclick: () => void) => HTMLElement} */
const action = (key, onclick) => make("button", { type: "button", id: key, onclick }, say(key));

/** @type {(texts: string[]) => HTMLElement[]} */
const notes = (texts) => texts.map((text) => make("p", { className: "note" }, text));

/** Those that are known. @type {(pairs: Partial<Record<Key, string | null>>) => HTMLElement} */
function facts(pairs) {
  const known = Object.entries(pairs).filter(([, value]) => value);
  const fact = (/** @type {any} */ [key, value]) => make("div", {}, make("dt", {}, say(key)), make("dd", {}, value));
  return make("dl", { className: "facts" }, ...known.map(fact));
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {import("./host.js").Failure} failure */
export function failure({ text, places, limit, trouble, reached }) {
  const told = make("pre", { className: "fault" }, trouble ? say(trouble, text) : relay(text));
  const cause = limit
    ? [verdict("lose", say(limit))]
    : [verdict("lose", say(places?.length ? "faultyRules" : "failed")), told];
  return [...cause, ...notes(reached ? [say("reached", reached)] : [])];
}

/**
 * @typedef {{editorial: () => void, adopt: (claim: string) => void}} Actions
 * @type {Record<string, (answer: any, actions: Actions) => HTMLElement[]>}
 */
export const VIEWS = {
  solve: ({ outcome, move, grundy, score, value, positions, ...answer }, { editorial }) => [
    make("div", { className: "head" }, verdict(outcome, say(outcome)), action("editorial", editorial)),
    facts({ move, grundy, score, class: answer.class, value, positions: positions ? grouped(positions) : null }),
    ...notes(answer.proved ? [say("byProof")] : []),
  ],

  table({ names, count, rows, plot }) {
    /** @type {Key[]} */
    const measures = ["grundy", "score", "class"];
    const present = measures.filter((key) => rows.some((/** @type {any} */ row) => row[key] !== null));
    /** @type {(tag: "th" | "td", className: string, cells: string[]) => HTMLElement} */
    const line = (tag, className, cells) => make("tr", { className }, ...cells.map((cell) => make(tag, {}, cell)));
    const head = line("th", "", [...names, say("result"), ...present.map((key) => say(key))]);
    const body = rows.map((/** @type {any} */ row) => {
      const result = say(/** @type {Key} */ (`${row.outcome}Cell`));
      return line("td", row.outcome, [...row.input, result, ...present.map((key) => row[key] ?? "")]);
    });
    // As an image, a plot can run nothing and fetch nothing.
    const src = `data:image/svg+xml,${encodeURIComponent(plot)}`;
    const table = make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
    return [
      ...(plot ? [make("img", { className: "plot", src, alt: say("plot") })] : []),
      ...notes([say("rows", grouped(count), grouped(rows.length))]),
      make("div", { className: "sheet", tabIndex: 0 }, table),
    ];
  },

  guess({ status, claim, fitted, unseen, exception, programs, ...answer }, { adopt }) {
    /** @type {Record<string, [string, Key]>} */
    const headlines = {
      none: ["lose", "guessNone"],
      partial: ["draw", "guessPartial"],
      tested: ["win", "guessTested"],
      proved: ["win", "guessProved"],
    };
    /** @type {["cpp" | "py", any][]} */
    const written = /** @type {any} */ (Object.entries(programs ?? {}));
    const downloads = written.flatMap(([kind, { text }]) =>
      text ? action(kind, () => download(`solution.${kind}`, text)) : [],
    );
    const remarks = new Set(written.flatMap(([, program]) => program.caveats ?? program.refusal));
    return [
      verdict(headlines[status][0], say(headlines[status][1])),
      ...(claim ? [make("pre", {}, claim)] : []),
      facts({ fitted: fitted ? grouped(fitted) : null, unseen: unseen ? grouped(unseen) : null, exception }),
      ...notes([...answer.notes, ...remarks].map(relay)),
      make("div", { className: "actions" }, ...(programs ? [action("adopt", () => adopt(claim))] : []), ...downloads),
    ];
  },

  prove({ status, formula, domain, counterexample, obstacle, line, certificate }) {
    const saving = certificate ? [action("certificate", () => download("rules.proof", certificate))] : [];
    const tone = status === "proved" ? "win" : status === "refuted" ? "lose" : "draw";
    return [
      make("div", { className: "head" }, verdict(tone, say(status)), ...saving),
      ...(formula ? [make("pre", {}, formula)] : []),
      facts({ domain, exception: counterexample, obstacle: obstacle && relay(obstacle), line }),
    ];
  },

  check({ held, counterexample }) {
    if (!counterexample) return [verdict("win", say("holds", grouped(held)))];
    const { input, claimed, found } = counterexample;
    return [verdict("lose", say("fails")), facts({ exception: input, claimed, found })];
  },
};
