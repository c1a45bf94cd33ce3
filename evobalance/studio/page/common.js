const token = new URLSearchParams(location.search).get("token");
const part = (selector) => document.querySelector(selector);
const counted = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
const signed = (value) => `${value < -0.05 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

const studio = { design: null, tries: { done: [] }, ready: [] };

// Children are nodes or plain text, so a user's words are never read as HTML.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child));
  return element;
}

const button = (words, onclick, className = "") => make("button", { type: "button", onclick, className }, words);

// Keeps the choice, if it is still offered.
function offer(select, choices, usual) {
  const chosen = [select.value, String(usual)].find((value) => choices.some(([offered]) => String(offered) === value));
  select.replaceChildren(...choices.map(([value, words]) => make("option", { value }, words)));
  if (chosen !== undefined) select.value = chosen;
}

function notify(selector, text) {
  Object.assign(part(selector), { textContent: text ?? "", hidden: !text });
}

async function ask(route, body) {
  const request = { method: body ? "POST" : "GET", headers: { "x-studio-token": token }, keepalive: route === "draft" };
  const gone = "The studio does not answer. If it was started again, open the address that it printed.";
  const answer = await fetch(`/api/${route}`, { ...request, body: body && JSON.stringify(body) }).catch(() => null);
  const content = await answer?.json().catch(() => null);
  if (answer?.ok) return content;
  throw Object.assign(new Error(content?.error ?? gone), { status: answer?.status });
}
