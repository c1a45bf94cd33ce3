/** @typedef {Node | string | false | null | undefined} Child A falsy one is left out. */

/**
 * @template {HTMLElement} Kind
 * @param {new () => Kind} kind @param {string} selector
 */
export function partOf(kind, selector) {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new TypeError(`The page has no ${kind.name} at ${selector}.`);
}

/** @param {string} selector */
export const part = (selector) => partOf(HTMLElement, selector);

/** @param {string} selector */
export const parts = (selector) => [...document.querySelectorAll(selector)].filter((one) => one instanceof HTMLElement);

/**
 * Children are nodes or plain text, so a user's words are never read as HTML.
 * @template {HTMLElement} Kind
 * @param {Kind} element @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const make = (tag, properties, ...children) =>
  fill(Object.assign(document.createElement(tag), properties), ...children);

/** @param {Child | Child[]} words @param {() => unknown} act @param {Partial<HTMLButtonElement>} properties */
export function button(words, act, properties = {}) {
  const made = make("button", { type: "button", ...properties }, words);
  made.addEventListener("click", () => act());
  return made;
}

/** @param {string} selector @param {() => unknown} act */
export const onClick = (selector, act) =>
  part(selector).addEventListener("click", () => part(selector).ariaDisabled === "true" || act());

/**
 * Keeps the choice, if it is still offered.
 * @param {HTMLSelectElement} select @param {(string | number)[][]} choices each a value and its words
 * @param {string | number} [usual]
 */
export function offer(select, choices, usual) {
  const options = choices.map(([value, words]) => new Option(String(words), String(value)));
  const chosen = [select.value, String(usual)].find((value) => options.some((option) => option.value === value));
  select.replaceChildren(...options);
  if (chosen !== undefined) select.value = chosen;
}

/** @param {string} selector @param {string | null | undefined} text */
export function notify(selector, text) {
  const element = part(selector);
  if (element.textContent !== (text ?? "")) element.textContent = text ?? ""; // or a screen reader would repeat it
  element.hidden = !text;
}

/** @param {number} amount @param {string} noun */
export const counted = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
