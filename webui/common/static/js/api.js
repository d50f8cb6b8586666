// Talks to the server. Every failure is an ApiError whose message can be shown as it is.

import { _ } from "./sentences.js";

class ApiError extends Error {
  constructor(code, message, status = 0) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A signal that aborts after `ms`. Safari 15 has none of its own. */
export function timeout(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/** Resolves to the answer's JSON. `body` is FormData, or a value to send as JSON. */
export async function request(method, path, body, { signal } = {}) {
  const json = body !== undefined && !(body instanceof FormData);
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      signal,
      headers: json ? { "Content-Type": "application/json" } : {},
      body: json ? JSON.stringify(body) : body,
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError("offline", _("I cannot reach the referee. Is it still running on the computer?"));
  }
  // Leaving the page also stops its camera, and the server's own page says what to do.
  if (answer?.error === "not_paired") location.reload();
  if (!response.ok) throw new ApiError(answer.error, answer.message, response.status);
  return answer;
}

export const get = (path) => request("GET", path);
export const post = (path, body = {}) => request("POST", path, body);

/** Makes a multipart body. An array repeats its field. */
export function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const item of [value].flat()) data.append(name, item);
  }
  return data;
}

/** Resolves to a reading with a `preview`: the upright picture that its outlines belong to. */
export const readPhoto = (photo, options) => post("/api/read", form({ ...options, preview: "true", photo }));
