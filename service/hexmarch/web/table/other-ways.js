// When no route is found, looks for another way to travel that has one.

import { hint } from "../ui/controls.js";

/** A hint that names the choices, such as other methods, by which `to` can be reached. */
export async function otherWaysHint(game, to, options, signal) {
  const orders = Object.entries(game.capabilities.orders.properties).filter(([, each]) => each.enum);
  for (const [key, order] of orders) {
    const hasRoute = (value) =>
      game.read("/route", { ...options, [key]: value, to }, { signal }).then(Boolean, () => false);
    const found = await Promise.all(order.enum.map(hasRoute));
    const ways = order["x-labels"].filter((_, index) => found[index]).map((words) => words.toLowerCase());
    const isSetForToday = game.session[order["x-untilSet"]] != null;
    const [title, choices] = [order.title.toLowerCase(), ways.join(" or ")];
    if (isSetForToday)
      return hint(`Today's ${title} is set. Make camp, and choose ${choices || "another"} tomorrow.`);
    if (choices) return hint(`Another ${title} gets there: choose ${choices}.`);
  }
  return null;
}
