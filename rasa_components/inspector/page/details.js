import { drawCompletion, trainingExample } from "./completion.js";
import { html, svg } from "./dom.js";

const FACTS_DRAWN = 12;

const section = (title, ...content) => html("section", {}, html("h2", {}, title), content);

const table = (rows) =>
  html("div", { class: "scroll" }, html("table", {}, rows.map(({ cells, style = "" }) =>
    html("tr", { class: style }, cells.map((cell) => html("td", {}, String(cell)))))));

function factGraph(facts) {
  const drawn = facts.filter((fact, index) => index < FACTS_DRAWN || fact.used);
  const heads = [...new Set(drawn.map((fact) => fact.head))];
  const ordered = drawn.toSorted((a, b) => heads.indexOf(a.head) - heads.indexOf(b.head));
  const rowOf = (fact) => 12 + 22 * ordered.indexOf(fact);
  const middleOf = (head) => {
    const rows = ordered.filter((fact) => fact.head === head).map(rowOf);
    return (rows[0] + rows.at(-1)) / 2;
  };
  return svg("svg", { class: "graph", viewBox: `0 0 440 ${22 * drawn.length + 4}`, role: "img", "aria-label": "Facts" },
    heads.map((head) => svg("text", { x: 104, y: middleOf(head), "text-anchor": "end" }, head)),
    ordered.map((fact) => svg("g", { class: fact.used ? "used" : "" },
      svg("title", {}, `${fact.source}, score ${fact.score}`),
      svg("line", { x1: 110, y1: middleOf(fact.head), x2: 200, y2: rowOf(fact) }),
      svg("line", { x1: 200, y1: rowOf(fact), x2: 320, y2: rowOf(fact) }),
      svg("text", { class: "relation", x: 260, y: rowOf(fact), "text-anchor": "middle" }, fact.relation),
      svg("text", { x: 326, y: rowOf(fact) }, fact.tail))));
}

function replySections(trace) {
  const verdict = (draft) => (draft.sent ? "sent" : (draft.fault ?? "ranked lower"));
  const pair = ({ query, response }) => (response ? `${query} → ${response}` : "(from a tracker, so not kept)");
  return [
    section("Facts", trace.facts.length ? factGraph(trace.facts) : "None was selected."),
    section("Candidates", table(trace.drafts.map((d) => ({ cells: [d.text, `${verdict(d)} ${d.score.toFixed(2)}`], style: d.sent ? "sent" : "" })))),
    section("Prototypes", table(trace.prototypes.map((found) => ({ cells: [pair(found), found.similarity.toFixed(2)] })))),
  ];
}

function exampleButton(turns, asked) {
  const button = html("button", { type: "button", id: "teach" }, "Wrong? Make a training example");
  button.addEventListener("click", () => {
    const text = trainingExample(turns, asked);
    const area = html("textarea", { rows: Math.min(text.split("\n").length, 14), "aria-label": "Training example" }, text);
    button.replaceWith(area);
    area.select();
  });
  return html("p", {}, button);
}

export function showDetails(parent, turns, asked) {
  if (asked < 0) return parent.replaceChildren(section("Inspector", "Say something, then choose a turn to see what gyokan did with it."));
  const turn = turns[asked];
  const next = turns.findIndex((other, index) => index > asked && other.speaker === "user");
  const trace = turns.slice(asked, next < 0 ? undefined : next).find((other) => other.trace)?.trace;
  const seconds = { ...(turn.completion && { complete: turn.completion.seconds }), ...trace?.seconds };
  const completion = section(turn.completion?.insertions.length ? "Completion" : "Completion: nothing inserted");
  completion.classList.add("wide");
  parent.replaceChildren(
    completion,
    ...(trace ? replySections(trace) : []),
    section("Intent, entities and time", table([
      { cells: ["intent", turn.intent.name, turn.intent.confidence?.toFixed(2)], style: "sent" },
      ...turn.entities.map((entity) => ({ cells: [entity.entity, entity.value, entity.inferred ? "inferred" : "typed"] })),
      ...Object.entries(seconds).map(([stage, spent]) => ({ cells: ["time", stage, `${Math.round(spent * 1000)} ms`] })),
    ])),
  );
  drawCompletion(completion, turns, asked);
  completion.append(exampleButton(turns, asked));
}
