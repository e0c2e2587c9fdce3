import { figure, html, japanese, note, section, slice, svg, table } from "./dom.js";

const TURNS_SHOWN = 3;
const OUTCOMES = {
  "same label": "same intent as typed",
  "fell back": "lost: it fell back",
  refusal: "lost: the turn is a refusal, which this intent is not",
  question: "lost: the turn is a question, which this intent is not",
  "form takes the text": "lost: a form takes the text as typed",
  unrelated: "lost: its added words do not belong to this intent",
  "not clearly better": "lost: it is not clearly better",
};

export const insertionsOf = (turn) => turn.completion?.insertions ?? [];

export const shownBy = (turn) => turn.shown ?? turn.text;

// The text with a node for each item. `place` gives an item's start, its end and its node.
function marked(text, items, nodes, place) {
  const parts = [];
  let done = 0;
  for (const [item, start, end, node] of items.map((item) => [item, ...place(item)]).toSorted((a, b) => a[1] - b[1])) {
    if (start >= done) {
      parts.push(slice(text, done, start), node);
      done = end;
    }
    nodes.set(item, parts.at(-1));
  }
  return [...parts, slice(text, done)];
}

// Each inserted phrase, with an arc from the words that it repeats.
function drawing(history) {
  const asked = history.at(-1);
  const insertions = insertionsOf(asked);
  const [sources, targets] = [new Map(), new Map()];
  const from = (turn) => insertions.filter((item) => item.turn !== undefined && item.turn === turn.number);
  const first = history.findIndex((turn, index) => from(turn).length || index >= history.length - TURNS_SHOWN);
  const lines = history.slice(first).map((turn) => {
    const text = insertions.length && turn === asked ? turn.text : shownBy(turn);
    const parts = turn === asked
      ? marked(text, insertions, targets, (item) => [item.offset, item.offset, html("ins", {}, item.text)])
      : marked(text, from(turn), sources, (item) => [item.start, item.end, html("mark", {}, slice(text, item.start, item.end))]);
    return html("p", {}, html("span", { class: "speaker" }, turn.speaker), japanese(parts));
  });
  const arcs = svg("svg", { "aria-hidden": "true" });
  const box = html("div", { class: "arcs" }, lines, arcs);
  new ResizeObserver(() => {
    const origin = box.getBoundingClientRect();
    const drawn = [...sources].map(([item, source]) => {
      const [start, end] = [source, targets.get(item)].map((node) => node.getClientRects()[0]);
      if (!start || !end) return [];
      const [x1, x2] = [start, end].map((edge) => edge.left + edge.width / 2 - origin.left);
      const [y1, y2] = [start.bottom - origin.top, end.top - origin.top];
      const bulge = Math.min((y2 - y1) / 2, 40);
      return svg("path", { d: `M${x1} ${y1} C${x1 + bulge} ${y1 + bulge / 2} ${x2 + bulge} ${y2 - bulge / 2} ${x2} ${y2}` });
    });
    arcs.replaceChildren(...drawn.flat());
  }).observe(box);
  return box;
}

export function completionSection(history) {
  const { completion } = history.at(-1);
  const insertions = insertionsOf(history.at(-1));
  const rows = insertions.map((item) => ({ cells: [japanese(item.text), item.kind, figure(item.confidence)] }));
  return section("completion", "Completion",
    drawing(history),
    rows.length > 0 && table({ Inserted: "", Kind: "word", Confidence: "number" }, rows),
    !rows.length && note(completion ? "Nothing was inserted." : "The completer did not read this turn."),
    rows.length > 0 && !completion.applied && note("This was only reported. The bot read the turn as typed."));
}

export function readingsSection({ readings, chosen, reason, applied }) {
  const rows = readings.map((reading, index) => ({
    cells: [
      [japanese(reading.text), index === 0 && html("small", {}, " as typed"), html("small", { class: "why" }, OUTCOMES[reading.outcome] ?? reading.outcome)],
      reading.intent ?? "",
      figure(reading.confidence),
    ],
    style: index === chosen ? "chosen" : "",
  }));
  return section("readings", "Readings",
    table({ Reading: "", Intent: "name", Confidence: "number" }, rows),
    note(`Why: ${reason}.`, chosen === 0 && applied && " Inferred entities and generated replies still use the completion."));
}
