// A trait as it is printed on a card.
/** @import { Face } from "./story.js" */
import { counted, make } from "./dom.js";

/** @param {Pick<Face, "label" | "says" | "colour"> & Partial<Face>} face */
export function drawSide({ label, says, colour, points, extra_food: food }) {
  const hasPoints = points !== undefined && colour !== "hidden"; // a card that is only ever an animal scores as one
  const numbers = make(
    "span",
    { className: "worth" },
    hasPoints && make("small", {}, counted(points, "point")),
    Boolean(food) && make("small", { className: "hunger" }, `+${food} food`),
  );
  const name = make("span", { className: "name" }, make("b", {}, label), numbers);
  const side = make("span", { className: "side" }, name, make("span", { className: "says" }, says));
  side.dataset.colour = colour;
  return side;
}
