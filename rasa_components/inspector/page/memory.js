// Rasa forgets a conversation when it restarts, and most of it when a session ends, so the browser keeps a copy.
// The copy belongs to one sender, and goes when the cookie that names that sender does.

const KEY = "gyokan-inspector";
const VERSION = 1;
const MAX_ENTRIES = 400;

let kept = { turns: [], examples: {} };
let isStored = true;

function change(edit) {
  try {
    // Another tab may have added to it.
    if (isStored) kept = JSON.parse(localStorage.getItem(KEY)) ?? kept;
  } catch {
    // Storage is switched off or damaged, and this page's own copy stands.
  }
  edit();
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
    isStored = true;
  } catch {
    isStored = false;
  }
}

// All turns so far. One that is already kept stays as it was first seen.
export function remember(sender, fresh) {
  change(() => {
    if (kept.version !== VERSION || kept.sender !== sender) kept = { version: VERSION, sender, turns: [], examples: {} };
    const known = new Map(kept.turns.map((turn) => [turn.id, turn]));
    const sent = new Set(fresh.map((turn) => turn.id));
    const all = [...kept.turns.filter((turn) => !sent.has(turn.id)), ...fresh.map((turn) => known.get(turn.id) ?? turn)];
    kept.turns = all.filter((turn, index) => index >= all.length - MAX_ENTRIES || turn.id in kept.examples);
  });
  return kept.turns;
}

export const exampleFor = (turn) => kept.examples[turn.id];

export const hasExamples = () => Object.keys(kept.examples).length > 0;

export const survivesReload = () => isStored;

export function keepExample(turn, text) {
  change(() => (text === undefined ? delete kept.examples[turn.id] : (kept.examples[turn.id] = text)));
}
