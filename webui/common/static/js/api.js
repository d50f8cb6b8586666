// Talks to the server. Every failure is an ApiError whose message can be shown as it is.

import { _ } from "./sentences.js";

// An upload that lost its Wi-Fi would hang for minutes, so it is given up and sent again.
const [UPLOAD_TRIES, UPLOAD_MS, SLOWEST_BYTES_PER_MS, RETRY_MS] = [3, 40000, 100, 1500];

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
export async function request(method, path, body, { signal, tries = UPLOAD_TRIES } = {}) {
  const isUpload = body instanceof FormData;
  const json = body !== undefined && !isUpload;
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      signal: signal ?? (isUpload ? timeout(UPLOAD_MS + (body.get("photo")?.size ?? 0) / SLOWEST_BYTES_PER_MS) : null),
      headers: json ? { "Content-Type": "application/json" } : {},
      body: json ? JSON.stringify(body) : body,
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    if (isUpload && !signal && tries > 1) return sleep(RETRY_MS).then(() => request(method, path, body, { tries: tries - 1 }));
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

/** The file of a picture with a data URL, which the page may not fetch. */
export const fileOf = ({ url }) => new File([Uint8Array.from(atob(url.split(",")[1]), (letter) => letter.charCodeAt(0))], "table.jpg");

/** Resolves to a reading with a `preview`: the upright picture that its outlines belong to. */
export const readPhoto = (photo, options) => post("/api/read", form({ ...options, preview: "true", photo }));
