// The page: its form, what it keeps, and the jobs that it starts.
import { kept, make, mount } from "../../crates/report/src/document/play.js";
import { openEditor } from "./editor.js";
import { Engine } from "./engine.js";
import { download, failure, grouped, VIEWS } from "./views.js";
import { relay, say } from "./words.js";

/** @typedef {import("./words.js").Key} Key */
/** @typedef {{rules: string, input: string, ranges: string, misere: boolean}} Draft */

const FIRST_GAME = "chomp";
/** The format of a link. Later releases must still open it. */
const LINK_VERSION = "1";
/** Ranges that make a telling plot. Other games are tabulated by their `cases`. */
/** @type {Record<string, string | undefined>} */
const RANGES = {
  wythoff: "a=0..30 b=0..30",
  kayles: "n=0..120",
  chomp: "rows=1..4 cols=1..8",
  cutcake: "rows=1..16 cols=1..16",
};
/** The rules are loaded to find their faults after this pause in typing, and for this long at most. */
const PAUSE_MILLISECONDS = 300;
const LOADING_SECONDS = 2;

/** @type {(id: string) => HTMLInputElement} */
const find = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const tabs = [...find("tabs").querySelectorAll("button")];
const [engine, linter] = [new Engine(), new Engine()];
const editor = openEditor(find("editor"), () => {
  save();
  clearTimeout(pause);
  pause = window.setTimeout(lint, PAUSE_MILLISECONDS);
});
let pause = 0;
let command = "solve";
/** The last result of each command. @type {Map<string, Node[]>} */
const results = new Map();
/** @type {{name: string, input: string, rules: string}[]} */
let games = [];

/** @returns {Draft} */
const draft = () => ({
  rules: editor.text,
  input: find("input").value,
  ranges: find("ranges").value,
  misere: find("misere").checked,
});

/** @param {Draft} draft */
function open({ rules, input, ranges, misere }) {
  [editor.text, find("input").value, find("ranges").value, find("misere").checked] = [rules, input, ranges, misere];
  engine.stop();
  results.clear();
  nameGame();
  showResult();
  lint();
}

/** @param {string} name */
function openGame(name) {
  const game = games.find((game) => game.name === name);
  if (game) open({ ...game, ranges: RANGES[name] ?? "", misere: false });
}

function nameGame() {
  find("games").value = games.find((game) => game.rules === editor.text)?.name ?? "";
}

/** A link's rules replace the kept ones only once they are edited. */
function save() {
  kept("draft", draft());
  history.replaceState(null, "", location.pathname);
  nameGame();
}

/** @returns {Draft | undefined} */
function linked() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [rules, input, ranges] = ["rules", "input", "ranges"].map((key) => link.get(key) ?? "");
  return rules && link.get("v") === LINK_VERSION ? { rules, input, ranges, misere: link.has("misere") } : undefined;
}

function openLink() {
  const found = linked();
  if (!found) return;
  open(found);
  find("status").textContent = say("foreign");
}

async function share() {
  const { misere, ...texts } = draft();
  const link = new URLSearchParams({ v: LINK_VERSION, ...texts, ...(misere ? { misere: "" } : {}) });
  history.replaceState(null, "", `#${link}`);
  find("status").textContent = say("linked");
  // Without leave to use the clipboard, the address bar has the link.
  const copy = navigator.clipboard?.writeText(location.href).then(() => true);
  const copied = await copy?.catch(() => false);
  if (copied) find("status").textContent = say("shared");
}

async function lint() {
  const { rules, misere } = draft();
  const { answer, failure, stopped } = await linter.ask({ command: "load", rules, misere, seconds: LOADING_SECONDS });
  if (stopped || rules !== editor.text) return;
  editor.underline(failure?.places ?? []);
  if (answer) find("parameters").textContent = answer.parameters.join(" ");
}

/** How many jobs have begun. Only the latest may change the page. */
let jobs = 0;

/**
 * Does a job, with its progress on show.
 * @param {{command: string, rules: string} & Record<string, unknown>} request
 * @param {(failure: Node[]) => void} complain
 */
async function work(request, complain) {
  const [job, began] = [++jobs, performance.now()];
  const seconds = () => ((performance.now() - began) / 1000).toFixed(1);
  document.body.classList.add("busy");
  find("stop").ariaDisabled = "false";
  const reply = await engine.ask({ ...request, seconds: Number(find("seconds").value) }, ({ progress, warning }) => {
    if (warning) find("warnings").append(make("pre", { className: "fault" }, relay(warning)));
    else find("status").textContent = say("working", grouped(progress ?? 0), seconds());
  });
  if (job !== jobs) return undefined;
  document.body.classList.remove("busy");
  find("stop").ariaDisabled = "true";
  find("status").textContent = reply.stopped ? say("stopped") : reply.failure ? "" : say("done", seconds());
  if (reply.failure?.places && request.rules === editor.text) editor.underline(reply.failure.places);
  if (reply.failure) complain(failure(reply.failure));
  return reply.answer;
}

async function run() {
  const language = document.documentElement.lang === "en" ? "en" : "zh";
  const request = { ...draft(), command, language, value: find("value").checked };
  const result = make("div", { className: "result" });
  const complain = (/** @type {Node[]} */ fault) => result.append(...fault);
  results.set(command, [result]);
  find("warnings").replaceChildren();
  showResult();
  const answer = await work(request, complain);
  if (!answer) return;
  const editorial = async () => {
    const page = await work({ ...request, command: "editorial" }, complain);
    if (page) download("editorial.html", page);
  };
  result.append(...VIEWS[request.command](answer, { editorial, adopt }));
  if (!answer.playable) return;
  const extend = (/** @type {number[][]} */ history) => work({ ...request, command: "book", history }, complain);
  const book = await extend([]);
  const name = JSON.stringify([request.rules, request.input, request.misere]);
  if (book) mount(result.appendChild(make("section", { id: "play" })), book, { name, extend });
}

/** A later definition takes the place of any earlier claim. @param {string} claim */
function adopt(claim) {
  editor.text = `${editor.text.trimEnd()}\n\n\n${claim.trimEnd()}\n`;
  save();
  lint();
}

function showResult() {
  const intro = make("p", { className: "note" }, say(/** @type {Key} */ (`${command}Intro`)));
  find("output").replaceChildren(...(results.get(command) ?? [intro]));
}

/** @param {HTMLButtonElement} chosen */
function select(chosen) {
  command = String(chosen.dataset.say);
  for (const tab of tabs) [tab.ariaSelected, tab.tabIndex] = [String(tab === chosen), tab === chosen ? 0 : -1];
  find("form").dataset.command = command;
  showResult();
}

/** @param {string} language */
function speak(language) {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(/** @type {Key} */ (element.getAttribute("data-say")));
  }
  for (const option of find("seconds").querySelectorAll("option")) option.textContent = say("seconds", option.value);
}

for (const [index, tab] of tabs.entries()) {
  tab.onclick = () => select(tab);
  tab.onkeydown = ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && tabs.at((index + step) % tabs.length);
    if (!next) return;
    select(next);
    next.focus();
  };
}
find("form").onsubmit = (event) => {
  event.preventDefault();
  run();
};
find("form").oninput = find("misere").oninput = save;
find("stop").onclick = () => engine.stop();
find("share").onclick = share;
find("games").onchange = () => {
  openGame(find("games").value);
  save();
  select(tabs[0]);
  run();
};
find("language").onclick = () => {
  speak(document.documentElement.lang === "en" ? "zh-Hans" : "en");
  kept("language", document.documentElement.lang);
  const isSolved = results.has("solve") && command === "solve";
  results.clear();
  find("status").textContent = "";
  if (isSolved) run();
  else showResult();
};
addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
addEventListener("hashchange", openLink);

speak(kept("language") ?? (navigator.language.startsWith("zh") ? "zh-Hans" : "en"));
select(tabs[0]);
const listed = await engine.ask({ command: "games" });
if (listed.failure) find("output").replaceChildren(...failure(listed.failure));
games = listed.answer ?? [];
find("games").append(...games.map(({ name }) => make("option", { value: name }, name)));
if (linked()) {
  openLink();
} else if (games.length) {
  if (kept("draft")) open(kept("draft"));
  else openGame(FIRST_GAME);
  run();
}
