// One request to the server, which gives up as soon as a stream would.

export const SILENCE_MS = 7000;
export const RETRY_MS = 1500;

/**
 * @typedef {object} Answer
 * @property {number} status 0 if the server could not be reached
 * @property {any} body
 * @property {string} message the cause of a refusal
 */

/**
 * Gets JSON, or posts `body`. It never throws.
 * @param {string} url
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<Answer>}
 */
export async function request(url, body, headers) {
  const abort = new AbortController();
  const timeout = setTimeout(() => abort.abort(), SILENCE_MS);
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: {
        Accept: "application/json",
        ...(body && { "Content-Type": "application/json" }),
        ...headers,
      },
      cache: "no-store",
      signal: abort.signal,
    });
    const answer = await response.json();
    return { status: response.status, body: answer, message: answer.error ? answer.error.message : "" };
  } catch {
    return { status: 0, body: {}, message: "" };
  } finally {
    clearTimeout(timeout);
  }
}

/**
 * Whether the request may succeed later as it is: a lost link or a failing disk is not its fault.
 * @param {Answer} answer
 */
export function worthRetrying({ status }) {
  return status === 0 || status === 429 || status >= 500;
}
