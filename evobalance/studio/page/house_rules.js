// The house rules and the preset. Each is saved as soon as it is changed.
/** @import { HouseRule } from "./routes.js" */
import { design, onDesign, save, say } from "./design.js";
import { make, notify, offer, part, partOf } from "./dom.js";

const preset = partOf(HTMLSelectElement, "#preset");

/** Each shows the rule as the file has it, unless another value is being typed. @type {(() => void)[]} */
const refreshers = [];

/** @param {HouseRule} rule @param {number} place */
function drawRule({ key, label, values, is_prose }, place) {
  const box = make("input", values ? { name: key, type: "checkbox" } : { name: key, placeholder: "none" });
  const input = is_prose ? make("textarea", { name: key, placeholder: "Food left in the bank carries over." }) : box;
  const typed = () => (values ? values[Number(box.checked)] : input.value);
  let shown = typed();

  function refresh() {
    if (typed() !== shown) return;
    shown = design.house_rules[place].value;
    if (values) box.checked = shown === values[1];
    else input.value = shown;
  }

  input.addEventListener("change", async () => {
    const [before, value] = [shown, typed()];
    shown = value;
    await save({ kind: "rule", key, value, before }).catch((error) => {
      say(error);
      if (is_prose) shown = design.house_rules[place].value; // so that the sentences stay, to be mended
    });
    refresh();
  });
  input.addEventListener("input", () => notify("#trouble", ""));
  refreshers.push(refresh);
  return make(
    "label",
    { className: values ? "switch" : is_prose ? "prose" : "" },
    values ? [input, label] : [label, input],
  );
}

function draw() {
  if (!refreshers.length) part("#house-rules").append(...design.house_rules.map(drawRule));
  for (const refresh of refreshers) refresh();
  part("#start").hidden = !design.preset;
  offer(
    preset,
    design.presets.map((name) => [name, name]),
  );
  preset.value = design.preset ?? "";
}

export function startHouseRules() {
  onDesign(draw);
  preset.addEventListener("change", async () => {
    await save({ kind: "start", preset: preset.value, before: design.preset }).catch(say);
    draw();
  });
}
