import { completionSection, readingsSection } from "./completion.js";
import { figure, html, japanese, note, section, table, written } from "./dom.js";
import { exampleSection } from "./example.js";
import { replySections } from "./reply.js";
import { historyOf, repliesTo } from "./turns.js";

const ALARMS = ["self_harm", "emergency", "harm"];
const SOURCES = {
  phrase: "a listed phrase",
  model: "the safety model",
  screen: "a quick screen for alarms",
  continued: "an earlier turn, whose support goes on",
};

function intentSection({ intent, entities }) {
  const found = entities.map((entity) => ({ cells: [entity.entity, japanese(written(entity.value)), entity.inferred ? "inferred" : "typed"] }));
  return section("intent", "Intent and entities",
    table({ Intent: "", Confidence: "number" }, [{ cells: [intent?.name ?? "(none)", figure(intent?.confidence)], style: "chosen" }]),
    found.length > 0 && table({ Entity: "name", Value: "", Origin: "word" }, found));
}

function safetySection({ kind, source, confidence, may_approve: mayApprove, repeats }) {
  const isAlarm = ALARMS.includes(kind);
  const verdict = { cells: [kind, SOURCES[source] ?? source, figure(confidence)], style: isAlarm ? "chosen problem" : "chosen" };
  return section("safety", "Safety",
    table({ Verdict: "word", "Decided by": "", Confidence: "number" }, [verdict]),
    !isAlarm && source !== "screen" && note(mayApprove ? "A generated reply may approve of this." : "No generated reply may approve of this."),
    repeats > 0 && note(`Turns just before this one with the same alarm: ${repeats}.`));
}

function timeSection(seconds) {
  const rows = Object.entries(seconds).map(([stage, spent]) => ({ cells: [stage, `${Math.round(spent * 1000)} ms`] }));
  return rows.length > 0 && section("time", "Time", table({ Stage: "", Time: "number" }, rows));
}

export function showDetails(parent, turns, asked) {
  if (asked < 0) return parent.replaceChildren(section("welcome", "Inspector", "Say something, then choose a turn to see what gyokan did with it."));
  const [turn, history, replies] = [turns[asked], historyOf(turns, asked), repliesTo(turns, asked)];
  const { completion, safety } = turn;
  const column = (...sections) => html("div", { class: "column" }, sections);
  parent.replaceChildren(
    column(
      completionSection(history),
      completion?.readings && readingsSection(completion),
      intentSection(turn),
      completion && exampleSection(history),
      timeSection({ ...(completion && { complete: completion.seconds }), ...replies.find((reply) => reply.trace)?.trace.seconds }),
    ),
    column(safety && safetySection(safety), replySections(replies)),
  );
}
