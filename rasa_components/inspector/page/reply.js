import { figure, html, japanese, note, section, table } from "./dom.js";

// Each head is drawn once, with a branch to each of its tails. It is a table, so that its text never shrinks.
function factGraph(facts) {
  const heads = [...new Set(facts.map((fact) => fact.head))];
  const branches = heads.map((head) => facts.filter((fact) => fact.head === head).map((fact, index, all) =>
    html("tr", { class: fact.used ? "used" : "" },
      index === 0 && html("td", { class: "head", rowspan: all.length }, japanese(head)),
      html("td", { class: "relation" }, html("span", {}, fact.relation)),
      html("td", {}, japanese(fact.tail), fact.used && html("small", {}, " used")),
      html("td", { class: "word" }, fact.source),
      html("td", { class: "number" }, fact.score.toPrecision(2)))));
  const columns = { Head: "head", Relation: "relation", Tail: "", "Found by": "word", Score: "number" };
  return html("table", { class: "graph" },
    html("thead", {}, html("tr", {}, Object.entries(columns).map(([title, style]) => html("th", { class: style }, title)))),
    branches.map((rows) => html("tbody", {}, rows)));
}

function summary(trace) {
  if (trace.failure) return html("p", { class: "problem" }, `The fixed response was sent, since the reply failed: ${trace.failure}`);
  if (trace.drafts.some((draft) => draft.sent)) return note(`Candidates weighed: ${trace.drafts.length}. The best was sent.`);
  if (trace.drafts.length) return note("No candidate was fit to send, so the fixed response was.");
  if (trace.cells?.length) return note("The answer states these cells.");
  return note(trace.facts.some((fact) => fact.used) ? "The answer states the facts marked as used." : "Nothing was generated, so the fixed response was sent.");
}

function cellTable(cells) {
  const rows = cells.map((cell) => ({ cells: [cell.table, japanese(cell.row), japanese(cell.column), cell.value ? japanese(cell.value) : "(empty)"] }));
  return table({ Table: "name", Row: "name", Column: "name", Value: "name" }, rows);
}

function candidateTable(drafts) {
  const rows = drafts.map((draft) => ({
    cells: [[japanese(draft.text), draft.fault && html("small", { class: "why" }, draft.fault)], draft.sent ? "sent" : "not sent", figure(draft.score)],
    style: draft.sent ? "chosen" : "",
  }));
  return table({ Candidate: "", Outcome: "word", Score: "number" }, rows);
}

function prototypeTable(prototypes) {
  const pair = ({ query, response }) => (response ? japanese(`${query} → ${response}`) : "(from a tracker, so not kept)");
  return table({ Exchange: "", Similarity: "number" }, prototypes.map((found) => ({ cells: [pair(found), figure(found.similarity)] })));
}

export function replySections(replies) {
  const trace = replies.find((reply) => reply.trace)?.trace;
  if (!trace) return [section("reply", "Reply", note(replies.length ? "The reply is a fixed response or an action's. Nothing was generated." : "The bot sent nothing."))];
  return [
    section("reply", "Reply", summary(trace), trace.cells?.length > 0 && cellTable(trace.cells), trace.drafts.length > 0 && candidateTable(trace.drafts)),
    !trace.failure && !(trace.cells?.length && !trace.facts.length) &&
      section("facts", "Facts", trace.facts.length ? factGraph(trace.facts) : note("None was selected.")),
    trace.prototypes.length > 0 && section("prototypes", "Prototypes", prototypeTable(trace.prototypes)),
  ];
}
