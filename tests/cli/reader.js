// Reads an editorial's page as a person would, and replaces the page with what it found.
const find = (id) => document.getElementById(`play-${id}`);

function playByHints(side) {
  find(`side-${side}`).click();
  for (let turn = 0; turn < 50; turn++) {
    if (find("hint").disabled) return find("status").textContent;
    find("hint").click();
    document.querySelector(".hinted").click();
  }
  return "endless";
}

function undoes() {
  find("side-0").click();
  const board = () => document.getElementById("play").textContent;
  const before = board();
  find("move-0").click();
  const moved = board() !== before;
  find("undo").click();
  return moved && board() === before && find("undo").disabled;
}

// Labels that overlap or leave their figure, as this browser's fonts set them.
function overlaps(figure) {
  const frame = figure.getBoundingClientRect();
  const labels = [...figure.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  // A text's box includes the space between lines.
  const meet = (a, b) => shared(a, b, "left", "right") > 0 && shared(a, b, "top", "bottom") > a.height / 4;
  const faulty = ([, box], i) =>
    box.left < frame.left || box.right > frame.right || labels.slice(0, i).some(([, other]) => meet(box, other));
  return labels.filter(faulty).map(([text]) => text);
}

document.body.textContent = JSON.stringify({
  ends: [0, 1].map(playByHints),
  undoes: undoes(),
  overlaps: [...document.querySelectorAll("svg")].flatMap(overlaps),
  foreign:
    document.querySelectorAll("img, link, [src]").length +
    performance.getEntriesByType("resource").length +
    Number(document.title === "ran"),
});
