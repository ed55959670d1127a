// The server's JSON API. A failure comes back as a record with `error`; cancelling gives null.

import { byId } from "./dom.js";

const MILLISECONDS_BETWEEN_TRIES = 1000;
let waiting = 0;

// A server that has gone is waited for, so that the page carries on when it is back.
async function post(name, body, signal) {
  const send = () =>
    fetch(`api/${name}`, {
      method: "POST",
      headers: { Accept: "application/x-ndjson", "Content-Type": "application/json", "Untwist-Client": "page" },
      body: JSON.stringify(body),
      signal,
    }).catch(() => null);
  let response = await send();
  if (response || signal?.aborted) return response;
  waiting++;
  byId("silence").hidden = false;
  while (!response && !signal?.aborted) {
    await new Promise((resume) => setTimeout(resume, MILLISECONDS_BETWEEN_TRIES));
    response = await send();
  }
  byId("silence").hidden = --waiting === 0;
  return response;
}

export async function ask(name, body, { signal, onProgress } = {}) {
  const response = await post(name, body, signal);
  if (signal?.aborted) return null;
  if (response.status === 413) return { error: "this text is too long for the page" };
  let answer = { error: "untwist stopped before it answered" };
  try {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let part = await reader.read(); !part.done && !signal?.aborted; part = await reader.read()) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop();
      for (const record of lines.map((line) => JSON.parse(line))) {
        if (record.progress) onProgress?.(record.progress);
        else answer = record;
      }
    }
  } catch {}
  return signal?.aborted ? null : answer;
}

// Requests of which only the latest matters.
export class Latest {
  #controller = new AbortController();

  // Calls off the requests so far, and gives the signal for the next.
  renew() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
