// Resolves with the answer's JSON, or with an `error` to show.
export async function ask(path, method = "GET", text = undefined) {
  try {
    const body = text === undefined ? {} : { headers: { "Content-Type": "application/json" }, body: JSON.stringify({ text }) };
    const answer = await fetch(path, { method, ...body });
    const json = await answer.json().catch(() => null);
    if (!answer.ok || !json) return { error: json?.error ?? `Rasa answered with status ${answer.status}. Its log has the cause.` };
    return { ...json, sender: answer.headers.get("Gyokan-Sender") };
  } catch {
    return { error: "The bot did not answer. Is Rasa still running?" };
  }
}
