import { insertionsOf, shownBy } from "./completion.js";
import { button, html, japanese, note, section, slice, table } from "./dom.js";
import { exampleFor, keepExample } from "./memory.js";
import { ask } from "./server.js";

const PAUSE_MS = 250;
// By role: how the mark is written, what it says, and where it goes.
const MARKS = {
  NOM: ["【炊飯器が】", "the omitted subject", "before its predicate"],
  ACC: ["【炊飯器を】", "the omitted object", "before its predicate"],
  DAT: ["【ホテルに】", "the omitted goal or place", "before its predicate"],
  MEANS: ["【カードで】", "the omitted means", "before its predicate"],
  GEN: ["【炊飯器の】", "the omitted owner", "before its noun"],
  TOPIC: ["【ホテルは】", "the omitted topic", "at the start of its sentence"],
  COREF: ["それ【=炊飯器】", "what is pointed at", "after the pointing word"],
  WORDS: ["掃除機【+の値段】は？", "words of an earlier request", "where they were left out"],
};

// The dialogue in the form that `examples:` reads, with the marks as they came out.
function drafted(history) {
  const unmarked = (text) => text.replaceAll("【", "〔").replaceAll("】", "〕").replace(/<([A-Z])>/g, "〈$1〉");
  const lines = history.map((turn) => {
    let text = unmarked(shownBy(turn));
    const marks = insertionsOf(turn).flatMap((item) => item.mark ?? []);
    for (const mark of marks.toSorted((a, b) => a.offset - b.offset).toReversed()) {
      text = `${slice(text, 0, mark.offset)}【${unmarked(mark.text)}】${slice(text, mark.offset)}`;
    }
    // JSON leaves these as they are, and YAML would refuse them or read a line break.
    const quoted = JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
    return `    - ${turn.speaker}: ${quoted}`;
  });
  return ["- turns:", ...lines, ""].join("\n");
}

function verdictOn(answer, goTo) {
  if (answer.error) return [`It could not be checked. ${answer.error}`];
  if (answer.problem) return answer.line ? [button(`Line ${answer.line}`, () => goTo(answer.line)), ` ${answer.problem}`] : [answer.problem];
  const meanings = answer.marks.map((mark) => html("li", {}, `Turn ${mark.turn + 1}: `, japanese(mark.phrase), ` is ${MARKS[mark.role]?.[1] ?? mark.role}.`));
  return [meanings.length ? "The example is valid." : "The example is valid. It teaches that nothing is omitted.", html("ul", {}, meanings)];
}

function editor(history, close) {
  const turn = history.at(-1);
  const area = html("textarea", { lang: "ja", wrap: "off", spellcheck: "false", "aria-label": "Training example", "aria-describedby": "verdict" }, exampleFor(turn));
  const gutter = html("div", { class: "gutter", "aria-hidden": "true" });
  const verdict = html("div", { id: "verdict", role: "status" });
  const copied = html("span", { id: "copied", role: "status" });
  const lines = () => area.value.split("\n");
  const lastTurn = () => lines().findLastIndex((line) => /^\s*- user:/.test(line)) + 1;
  let timer;

  function number(current) {
    area.rows = lines().length;
    gutter.replaceChildren(...lines().map((_, index) => html("div", { class: index + 1 === current ? "current" : "" }, index + 1)));
  }

  function goTo(line) {
    const end = lines().slice(0, line).join("\n").length;
    area.focus({ preventScroll: true });
    area.setSelectionRange(end, end);
    gutter.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  async function check() {
    const text = area.value;
    const answer = await ask("check", "POST", text);
    if (text !== area.value) return;
    area.setAttribute("aria-invalid", Boolean(answer.problem));
    verdict.className = answer.marks ? "" : "problem";
    verdict.replaceChildren(...verdictOn(answer, goTo));
    number(answer.line ?? lastTurn());
  }

  async function copy() {
    try {
      await navigator.clipboard.writeText(area.value);
      copied.textContent = "Copied.";
    } catch {
      // A page served over plain HTTP by another machine has no clipboard.
      area.select();
      copied.textContent = "Press Ctrl-C or ⌘C.";
    }
  }

  area.addEventListener("input", () => {
    keepExample(turn, area.value);
    copied.textContent = "";
    number(lastTurn());
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS);
  });
  number(lastTurn());
  check();
  const discard = () => (area.value === drafted(history) || confirm("Discard your corrections?")) && close();
  const legend = Object.values(MARKS).map(([mark, meaning, place]) => ({ cells: [japanese(mark), meaning, place] }));
  const nodes = [
    note("The turn that you chose is the last, and its line is marked. Add, change or delete its marks, and those above it."),
    html("div", { class: "editor" }, gutter, area),
    verdict,
    html("p", { class: "actions" }, button("Copy", copy, { id: "copy" }), button("Discard", discard, { id: "discard" }), copied),
    table({ Mark: "", "It names": "", "It goes": "" }, legend),
    note("Spell each phrase as an earlier turn does. An omission with no mark is taught as one to leave alone. Paste the example into the file that the completer's “examples” option names."),
  ];
  return { nodes, showLine: () => goTo(lastTurn()) };
}

export function exampleSection(history) {
  const turn = history.at(-1);
  const body = html("div", {});
  const teach = button("Wrong? Make a training example", () => {
    keepExample(turn, drafted(history));
    open().showLine();
  }, { id: "teach" });

  function open() {
    const opened = editor(history, () => {
      keepExample(turn, undefined);
      body.replaceChildren(teach);
      teach.focus();
    });
    body.replaceChildren(...opened.nodes);
    return opened;
  }

  if (exampleFor(turn) === undefined) body.append(teach);
  else open();
  return section("example", "Training example", body);
}
