/** @import { Routes } from "./routes.js" */

export const token = new URLSearchParams(location.search).get("token") ?? "";

export const OUT_OF_DATE = 409;
export const NOT_READY = 503;
export const GONE = "The studio does not answer. If it was started again, open the address that it printed.";

/** A request that was refused, or that got no answer. */
export class Refusal extends Error {
  /** @param {string} message @param {number} [status] */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Anything else is a fault of the page, which is thrown on. @param {unknown} error */
export function refusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * @template {keyof Routes} Route
 * @param {Route} route @param {Routes[Route][0]} [body]
 * @returns {Promise<Routes[Route][1]>}
 */
export async function ask(route, body) {
  const answer = await fetch(`/api/${route}`, {
    method: body ? "POST" : "GET",
    headers: { "x-studio-token": token },
    body: body && JSON.stringify(body),
    keepalive: route === "draft", // so that it arrives even if the tab is closed
  }).catch(() => null);
  const content = await answer?.json().catch(() => null);
  if (answer?.ok && content) return content;
  throw new Refusal(content?.error ?? GONE, answer?.status);
}

/** Gives a function that runs each task when those before it have ended. */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @template Outcome @param {() => Promise<Outcome>} task */
  return (task) => {
    const outcome = last.then(task);
    last = outcome.catch(() => {});
    return outcome;
  };
}
