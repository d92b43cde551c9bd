(() => {
  "use strict";
  // A position is {text, side, hint, best, moves}, or {text, side, winner, lead} where play has
  // ended. A move is {text, gain} with the position that it leads `to`, or with a `winner`. The page
  // holds only the best move, and no hint, where only the machine plays, and no moves past its horizon.
  const { positions, words, names, scoring } = JSON.parse(document.getElementById("play-data").textContent);
  const fill = (phrase, ...values) => phrase.replace(/\{(\d)\}/g, (_, i) => values[i]);
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const button = (id, onclick, ...children) => make("button", { id, onclick }, ...children);
  const code = (text) => make("code", {}, text);

  let reader = 0;
  let played = [];
  const here = () => (played.length ? (positions[played.at(-1).move.to] ?? played.at(-1).move) : positions[0]);

  function play(move) {
    if (move) played.push({ side: here().side, move });
    // In a draw the machine may have extra turns without end, so it stops where it has been.
    const seen = new Set();
    while (here().side !== reader && here().moves && !seen.has(here())) {
      seen.add(here());
      played.push({ side: here().side, move: here().moves[here().best] });
    }
    show();
  }

  function undo() {
    played.length = played.findLastIndex(({ side }) => side === reader);
    show();
  }

  function restart(side) {
    [reader, played] = [side, []];
    play();
  }

  function hint() {
    document.getElementById("play-status").textContent = here().hint;
    document.getElementById(`play-move-${here().best}`).classList.add("hinted");
  }

  function status(now, lead) {
    if (!("winner" in now)) {
      if (now.side === reader) return now.hint ? words.turn : words.horizon;
      return now.moves ? words.draw : words.horizon;
    }
    const winner = scoring ? (lead === 0n ? null : lead > 0n ? reader : 1 - reader) : now.winner;
    return winner === null ? words.draw : winner === reader ? words.won : words.lost;
  }

  function show() {
    const now = here();
    const mine = (side, points) => BigInt(points ?? 0) * (side === reader ? 1n : -1n);
    const lead = played.reduce((sum, { side, move }) => sum + mine(side, move.gain), mine(now.side, now.lead));
    const moves = now.side === reader && now.hint ? now.moves : [];
    const after = (move) => (move.to === undefined ? [] : [code(positions[move.to].text)]);
    const sides = names.map((name, side) => {
      const choice = button(`play-side-${side}`, () => restart(side), fill(words.sides[side], name));
      choice.setAttribute("aria-pressed", side === reader);
      return choice;
    });
    const log = played.map(({ side, move }) =>
      make("li", { className: `side${side}` }, make("span", {}, `${names[side]} ${move.text}`), ...after(move)),
    );
    const tools = [
      Object.assign(button("play-hint", hint, words.hint), { disabled: !moves.length }),
      Object.assign(button("play-undo", undo, words.undo), { disabled: !played.some(({ side }) => side === reader) }),
      button("play-restart", () => restart(reader), words.restart),
    ];
    const board = document.getElementById("play");
    const focused = board.contains(document.activeElement);
    board.replaceChildren(
      make("p", {}, ...sides),
      make("p", { id: "play-position" }, "side" in now ? code(now.text) : ""),
      make("p", { id: "play-lead", hidden: !scoring }, fill(words.lead, lead)),
      make("p", { id: "play-status", role: "status" }, status(now, lead)),
      make("div", { id: "play-moves" }, ...moves.map((move, i) => button(`play-move-${i}`, () => play(move), move.text, ...after(move)))),
      make("p", {}, ...tools),
      make("ol", { id: "play-log" }, ...log),
    );
    if (focused) (document.getElementById("play-move-0") ?? tools[2]).focus({ preventScroll: true });
  }

  restart(0);
})();
