import { button, html, written } from "./dom.js";

const CAUSES = {
  restarted: "the conversation was restarted",
  ended: "the last one expired or was ended",
  first: "Rasa no longer had the turns above",
};

export const isAsked = (turn) => turn.speaker === "user" && !turn.repeat;

// The turns that the completer had read when it came to this one, and then this one. /back and reminders leave gaps.
export function historyOf(turns, asked) {
  const history = [turns[asked]];
  for (let index = asked - 1; index >= 0 && turns[index].speaker !== "session"; index--) {
    if (turns[index].number === history[0].number - 1) history.unshift(turns[index]);
  }
  return history;
}

export function repliesTo(turns, asked) {
  const next = turns.findIndex((turn, index) => index > asked && isAsked(turn));
  return turns.slice(asked, next < 0 ? undefined : next).filter((turn) => turn.speaker === "bot");
}

function item(turn, { choose, send }) {
  if (turn.speaker === "session") return html("li", { class: "session", lang: "en" }, `New session: ${CAUSES[turn.cause]}.`);
  const { buttons, ...rest } = turn.data ?? {};
  const text = [turn.text, ...Object.entries(rest).map(([kind, value]) => `[${kind}] ${written(value)}`)].filter(Boolean).join("\n");
  const options = [buttons ?? []].flat().map((option) =>
    button(written(option?.title ?? option), () => send(written(option?.payload ?? option?.title ?? option)), { class: "option" }));
  return html("li", { class: turn.external ? "external" : turn.speaker }, text && button(text, () => choose(turn), { class: "turn" }), options);
}

// Items that are already there stay in place, so that neither the focus nor a screen reader's place is lost.
export function listTurns(list, turns, actions) {
  // Of several marks in a row, the first has the cause.
  const listed = turns.filter((turn, index) => (turn.speaker === "session" ? index > 0 && turns[index - 1].speaker !== "session" : !turn.repeat));
  const wanted = new Set(listed.map((turn) => turn.id));
  for (const node of [...list.children]) if (!wanted.has(node.dataset.id)) node.remove();
  listed.forEach((turn, index) => {
    if (list.children[index]?.dataset.id === turn.id) return;
    const node = item(turn, actions);
    node.dataset.id = turn.id;
    list.insertBefore(node, list.children[index] ?? null);
  });
}
