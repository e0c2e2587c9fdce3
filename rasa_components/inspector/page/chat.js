import { showDetails } from "./details.js";
import { html } from "./dom.js";

const [list, input, error] = ["turns", "text", "error"].map((id) => document.getElementById(id));
let turns = [];
let busy = false;

function show(chosen) {
  const asked = turns.findLastIndex((turn, index) => index <= chosen && turn.speaker === "user");
  list.replaceChildren(
    ...turns.map((turn, index) => {
      const button = html("button", index === asked ? { type: "button", "aria-current": "true" } : { type: "button" }, turn.text);
      button.addEventListener("click", () => show(index));
      return html("li", { class: turn.speaker }, button);
    }),
  );
  showDetails(document.getElementById("details"), turns, asked);
}

async function exchange(text) {
  if (busy) return false;
  busy = true;
  try {
    const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ text }) };
    const answer = await (await fetch("turns", text ? post : {})).json();
    error.textContent = answer.error ?? "";
    if (answer.error) return false;
    turns = answer.turns;
    show(turns.length - 1);
    list.scrollTop = list.scrollHeight;
    return true;
  } catch {
    error.textContent = "The bot did not answer. Is Rasa still running?";
    return false;
  } finally {
    busy = false;
  }
}

async function send() {
  const text = input.value;
  if (text.trim() && (await exchange(text)) && input.value.startsWith(text)) input.value = input.value.slice(text.length);
}

input.addEventListener("keydown", (event) => {
  // Safari ends the composition before it reports the confirming Enter, which it marks with key code 229.
  if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229) send();
});
document.getElementById("send").addEventListener("click", send);
document.getElementById("restart").addEventListener("click", () => exchange("/restart"));
exchange();
