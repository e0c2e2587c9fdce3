import { html, slice, svg } from "./dom.js";

const insertionsOf = (turn) => turn.completion?.insertions ?? [];

// Draws each inserted phrase, with an arc from the words that it repeats.
export function drawCompletion(parent, turns, asked) {
  const insertions = insertionsOf(turns[asked]);
  const sources = new Map();
  const targets = new Map();
  const first = Math.max(0, Math.min(asked - 2, ...insertions.map((item) => item.turn ?? asked)));
  const lines = turns.slice(first, asked + 1).map((turn, offset) => {
    const parts = [];
    let done = 0;
    const here = insertions.filter((item) => first + offset === asked || item.turn === first + offset);
    for (const item of first + offset === asked ? here : here.toSorted((a, b) => a.start - b.start)) {
      if (first + offset === asked) {
        targets.set(item, html("ins", {}, item.text));
        parts.push(slice(turn.text, done, item.offset), targets.get(item));
        done = item.offset;
      } else if (item.start < done) {
        sources.set(item, parts.at(-1));
      } else {
        sources.set(item, html("mark", {}, slice(turn.text, item.start, item.end)));
        parts.push(slice(turn.text, done, item.start), sources.get(item));
        done = item.end;
      }
    }
    return html("p", { lang: "ja" }, html("span", { class: "speaker" }, turn.speaker), parts, slice(turn.text, done));
  });
  const arcs = svg("svg", {});
  const box = html("div", { class: "arcs" }, lines, arcs);
  parent.append(box);
  new ResizeObserver(() => {
    const origin = box.getBoundingClientRect();
    const drawn = [...sources].map(([item, source]) => {
      const [from, to] = [source, targets.get(item)].map((node) => node.getClientRects()[0]);
      if (!from || !to) return [];
      const [x1, x2] = [from, to].map((edge) => edge.left + edge.width / 2 - origin.left);
      const [y1, y2] = [from.bottom - origin.top, to.top - origin.top];
      return [
        svg("path", { d: `M${x1} ${y1} C${x1 + 50} ${y1 + 20} ${x2 + 50} ${y2 - 20} ${x2} ${y2}` }),
        svg("text", { x: x2 + 24, y: y2 - 2 }, item.confidence.toFixed(2)),
      ];
    });
    arcs.replaceChildren(...drawn.flat());
  }).observe(box);
}

// The dialogue in the form that `examples:` reads, with the marks as they came out, ready to correct.
export function trainingExample(turns, asked) {
  const unmarked = (text) => text.replaceAll("【", "〔").replaceAll("】", "〕").replace(/<([A-Z])>/g, "〈$1〉");
  const lines = turns.slice(0, asked + 1).map((turn) => {
    let text = unmarked(turn.text);
    for (const item of insertionsOf(turn).filter((item) => item.mark).toReversed()) {
      text = `${slice(text, 0, item.mark.offset)}【${unmarked(item.mark.text)}】${slice(text, item.mark.offset)}`;
    }
    return `    - ${turn.speaker}: ${JSON.stringify(text)}`;
  });
  return ["# Correct the marks: 【phraseを】 goes just before its predicate. Delete a mark that is not needed.", "- turns:", ...lines, ""].join("\n");
}
