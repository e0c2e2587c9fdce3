import { showDetails } from "./details.js";
import { hasExamples, remember, survivesReload } from "./memory.js";
import { ask } from "./server.js";
import { isAsked, listTurns } from "./turns.js";

const element = (id) => document.getElementById(id);
const [list, input, status, error] = ["turns", "text", "status", "error"].map(element);
let turns = [];
let busy = false;

function choose(chosen) {
  const position = turns.findIndex((turn) => turn.id === chosen?.id);
  const asked = turns.findLastIndex((turn, index) => index <= position && isAsked(turn));
  for (const item of list.children) item.querySelector(".turn")?.setAttribute("aria-current", item.dataset.id === turns[asked]?.id);
  showDetails(element("details"), turns, asked);
}

function setBusy(doing) {
  busy = Boolean(doing);
  status.textContent = doing;
  for (const id of ["send", "restart", "clear"]) element(id).setAttribute("aria-disabled", busy);
}

async function exchange(method, text) {
  if (busy) return false;
  error.textContent = "";
  setBusy(text ? "Waiting for the bot…" : "Loading…");
  let answer = await ask("turns", method, text);
  if (method === "DELETE" && !answer.error) answer = await ask("turns");
  setBusy("");
  if (answer.error) {
    error.textContent = answer.error;
    return false;
  }
  turns = remember(answer.sender, answer.turns);
  if (!survivesReload()) error.textContent = "This browser is not storing the conversation, so a reload may lose some of it.";
  listTurns(list, turns, { choose, send: (payload) => exchange("POST", payload) });
  choose(turns.at(-1));
  list.scrollTop = list.scrollHeight;
  return true;
}

async function send() {
  const text = input.value;
  if (text.trim() && (await exchange("POST", text)) && input.value.startsWith(text)) input.value = input.value.slice(text.length);
}

input.addEventListener("keydown", (event) => {
  // Safari ends the composition before it reports the confirming Enter, which it marks with key code 229.
  if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229) send();
});
list.addEventListener("keydown", (event) => {
  const buttons = [...list.querySelectorAll(".turn")];
  const next = buttons.includes(event.target) && buttons[buttons.indexOf(event.target) + { ArrowUp: -1, ArrowDown: 1 }[event.key]];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.click();
});
element("send").addEventListener("click", send);
element("restart").addEventListener("click", () => exchange("POST", "/restart"));
element("clear").addEventListener("click", () => {
  if (!busy && (!hasExamples() || confirm("Your corrected training examples will go too."))) exchange("DELETE");
});
exchange("GET");
