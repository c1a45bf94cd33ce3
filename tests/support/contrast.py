"""How readable a page's text is, as a browser has coloured it."""

_WORST = """() => {
  const parsed = (colour) => {
    const [r, g, b, alpha = 1] = colour.match(/[\\d.]+/g).map(Number);
    return [[r, g, b], alpha];
  };
  const behind = (element) => {
    if (!element) return [255, 255, 255];
    const [own, alpha] = parsed(getComputedStyle(element).backgroundColor);
    return alpha === 1 ? own : behind(element.parentElement).map((under, n) => alpha * own[n] + (1 - alpha) * under);
  };
  const linear = (value) => (value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  let worst = [21, ""];
  for (const element of document.body.querySelectorAll("*")) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!hasText || !element.checkVisibility()) continue;
    const style = getComputedStyle(element);
    const ratio = light(parsed(element.tagName === "text" ? style.fill : style.color)[0]) / light(behind(element));
    if (Math.max(ratio, 1 / ratio) < worst[0]) worst = [Math.max(ratio, 1 / ratio), element.outerHTML];
  }
  return worst;
}"""


def assert_readable(tab, scheme):
    """The paper is light or dark as asked, and all text has the contrast of WCAG's level AA."""
    paper = tab.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g).map(Number)")
    assert (max(paper) < 64) == (scheme == "dark")
    ratio, element = tab.evaluate(_WORST)
    assert ratio >= 4.5, element
