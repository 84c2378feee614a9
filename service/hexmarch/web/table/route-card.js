// The card for the chosen hex: how to travel, the route, the odds, and the button that sets out.

import { pause } from "../client/http.js";
import { button, hint, iconButton, select } from "../ui/controls.js";
import { fill, fillIfChanged, h, saveFocus } from "../ui/dom.js";
import { toast, withProgress } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { hexOf } from "../ui/words.js";
import { play } from "../actions/play.js";
import { fieldsFor, isOpen, offer } from "../actions/offer.js";
import { buildFields } from "../forms/builder.js";
import { keeping, reworded } from "../forms/rewording.js";
import { otherWaysHint } from "./other-ways.js";
import { oddsSummary, placeNotes, placeSummary, routeSummary } from "./route-summary.js";
import { forecastRoute, readPlace, findRoute } from "./route-queries.js";

// A held arrow key passes many hexes. Queries wait this long, so that only the last hex is asked about.
const DEBOUNCE_MS = 60;

class RouteCard {
  element = h("section.route-card", { "aria-label": "Route" });
  #place = h("div.place", { "aria-live": "polite" });
  #route = h("div.route-summary", { "aria-live": "polite" });
  #odds = h("div.odds");
  #notes = h("div.notes");
  #body = h("div.body");
  #buttons = h("div.buttons");
  #close = iconButton("close", "Clear the route", () => {
    this.map.choose();
    this.map.frame.focus({ preventScroll: true });
  });
  #prefer = "FASTEST";
  /** The system's own orders that the user has chosen. They hold for one day. */
  #chosen = { day: null, orders: {} };
  /** Travel's fields that do not bear on the route, such as who navigates. They hold until the game moves on. */
  #extras;
  #queries;
  #routeFound;
  #partyWas;
  #throughFog = false;
  #failed = false;
  #isSettingOut = false;
  /** The version at which the party was found to have no movement for its next step. */
  #outOfMovementAt;

  constructor(game, map) {
    Object.assign(this, { game, map });
    map.addEventListener("choose", () => this.#draw());
    map.addEventListener("confirm", () => this.#buttons.querySelector("button")?.focus());
    map.addEventListener("picture", () => this.#throughFog && this.#draw());
    game.addEventListener("connection", () => game.connection === "live" && this.#failed && this.#refresh());
    game.addEventListener(
      "result",
      () => game.result.stoppedBecause === "OUT_OF_MOVEMENT" && this.#markOutOfMovement(),
    );
    game.addEventListener("session", () => this.#collapse(true));
    game.watch(["session"], () => this.#refresh());
  }

  #orderFields() {
    const { session, capabilities } = this.game;
    const switches = Object.entries(capabilities.orders.properties).filter(
      ([, each]) => each.type === "boolean",
    );
    const value = { ...Object.fromEntries(switches.map(([key]) => [key, false])), ...this.#chosen.orders };
    // The card has no room for captions, so a list with nothing chosen shows its own.
    const lists = Object.entries(capabilities.orders.properties).filter(([, each]) => each.enum);
    const words = Object.fromEntries(lists.map(([key, { title }]) => [key, { "x-blank": title }]));
    return buildFields(reworded(capabilities.orders, words), { value, context: { session } });
  }

  #extraFields() {
    const { game } = this;
    const [travel, { version }] = [game.action("travel"), game.session];
    if (!travel) return { version };
    const isExtra = (key) => key !== "path" && key !== "to" && !(key in game.capabilities.orders.properties);
    const { properties } = keeping(travel.input, isExtra);
    const folded = Object.entries(properties).map(([key, each]) => [key, { ...each, "x-minor": true }]);
    const { element, read } = fieldsFor(game, { input: { properties: Object.fromEntries(folded) } });
    return { version, element: h("div.extras", element), read };
  }

  get #orders() {
    return this.#orderFields().read();
  }

  get #routeOptions() {
    return { ...this.#orders, prefer: this.#prefer };
  }

  /** On a phone, the card shrinks to its buttons after each action, so that the journal shows the result. */
  #collapse(isCollapsed) {
    this.element.classList.toggle("collapsed", isCollapsed);
  }

  #refresh() {
    const { game, map } = this;
    if (this.#chosen.day !== game.session.day) this.#chosen = { day: game.session.day, orders: {} };
    if (this.#extras?.version !== game.session.version) this.#extras = this.#extraFields();
    this.#showReach();
    const arrived = map.chosen === map.party && this.#partyWas !== map.party;
    if (arrived && this.element.contains(document.activeElement)) map.frame.focus({ preventScroll: true });
    map.choose(arrived ? null : map.chosen);
  }

  async #showReach() {
    const { game, map } = this;
    const [version, options] = [game.session.version, JSON.stringify(this.#orders)];
    map.showReach([]);
    if (!game.allows("travel")) return;
    // The reach is only an aid: if it cannot be had, picking a hex will say why.
    const reach = await game.read("/reachable", { ...this.#orders, within: "DAY" }).catch(() => null);
    if (!reach || version !== game.session.version || options !== JSON.stringify(this.#orders)) return;
    map.showReach(reach.hexes);
    // A system may still allow travel, for the sake of orders that would lengthen the day.
    if (!reach.hexes.length && game.session.movementLeft === 0) this.#markOutOfMovement();
  }

  #draw() {
    const { game, map } = this;
    this.#queries?.abort();
    this.#queries = new AbortController();
    this.#partyWas = map.party;
    this.#throughFog = map.chosen && ![map.chosen, map.party].every((hex) => map.picture.isKnown(hex));
    this.#failed = false;
    if (!map.chosen) {
      const words = h(
        "div",
        h("h2", "Where to?"),
        hint("Pick a hex to see the route, its days and its odds. The dotted line is today's reach."),
      );
      delete this.#place.dataset.hex;
      return fill(this.element, h("div.prompt", icon("compass"), words));
    }
    const signal = AbortSignal.any([this.#queries.signal, game.signal]);
    const isHere = map.chosen === map.party;
    if (this.#place.dataset.hex !== map.chosen) {
      fill(this.#place, h("h2", "…"), h("p.detail", map.chosen));
      fill(this.#notes);
      this.#collapse(false);
    }
    this.#place.dataset.hex = map.chosen;
    const restoreFocus = saveFocus();
    const expand = iconButton("map", "Show the route", () => this.#collapse(false), {
      class: "round expand",
    });
    fillIfChanged(this.#buttons, isHere ? [] : this.#travelButtons(), game.isGm && this.#gmButtons(), expand);
    const journey = isHere
      ? hint("The party is here.")
      : [this.#optionFields(), this.#route, this.#odds, this.#extras.element];
    fill(this.#body, this.#place, journey, this.#notes);
    if (!this.element.contains(this.#body)) fill(this.element, this.#body, this.#buttons, this.#close);
    restoreFocus();
    const settled = pause(DEBOUNCE_MS);
    const hex = map.chosen;
    settled.then(async () => {
      const place = await readPlace(game, hex, signal);
      fill(this.#place, placeSummary(hex, place));
      fill(this.#notes, placeNotes(place));
    });
    if (!isHere) this.#showRoute(settled, signal);
  }

  async #showRoute(settled, signal) {
    const { game, map } = this;
    const options = this.#routeOptions;
    const working = (words) => h("p.hint.working", words);
    let waiting = this.#route;
    fill(this.#route, working("Finding the way"));
    fill(this.#odds);
    try {
      this.#routeFound = settled.then(() => (signal.throwIfAborted(), findRoute(game, map, options, signal)));
      const route = await this.#routeFound;
      signal.throwIfAborted();
      map.showRoute(route);
      fill(this.#route, routeSummary(route, game.session.day, game.capabilities.timeTaken));
      if (route.blind) return;
      fill((waiting = this.#odds), working("Working out the odds"));
      fill(this.#odds, oddsSummary(await forecastRoute(game, route, options, signal)));
    } catch (error) {
      if (signal.aborted) return;
      this.#failed = true;
      fill(waiting, h("p.problem", error.message));
      const otherWays = error.code === "NO_ROUTE" && (await otherWaysHint(game, map.chosen, options, signal));
      if (otherWays && !signal.aborted) waiting.append(otherWays);
    }
  }

  #optionFields() {
    const orders = this.#orderFields();
    const prefer = select("prefer", ["FASTEST", "SAFEST"], this.#prefer, { "aria-label": "Prefer" });
    const onchange = () => {
      [this.#prefer, this.#chosen.orders] = [prefer.value, orders.read()];
      this.#outOfMovementAt = undefined;
      this.#refresh();
    };
    return h("div.options", { onchange }, prefer, orders.element);
  }

  #travelButtons() {
    const { game } = this;
    const { night } = game.session;
    const spent = this.#outOfMovementAt === game.session.version;
    const canGo = game.allows("travel") && isOpen(game, game.action("travel")) && !spent;
    const shouldCamp = game.allows("camp") && (night || !canGo);
    const go = () => this.#setOut();
    // "Set out" and "Make camp" share a `data-key`, so the focus stays on the first button when they swap.
    const first = { class: "primary", "data-key": "next" };
    if (!shouldCamp) return button("Set out", go, { ...first, picture: "boot", disabled: !canGo });
    return [
      button("Make camp", () => offer(game, "camp"), { ...first, picture: "camp" }),
      canGo && button("Go on by night", go),
    ];
  }

  /** The route may still be loading, so everything that the user chose is noted before waiting for it. */
  async #setOut() {
    if (this.#isSettingOut) return;
    this.#isSettingOut = true;
    const { game, map } = this;
    const [version, goal] = [game.session.version, map.chosen];
    const choices = () => JSON.stringify([this.#prefer, this.#chosen.orders]);
    const [chosen, { properties }] = [choices(), game.action("travel").input];
    const orders = Object.fromEntries(Object.entries(this.#orders).filter(([key]) => key in properties));
    const extras = this.#extras.read();
    try {
      // Redrawing the card aborts its query, and then the route is asked for afresh.
      const findAgain = () => map.chosen === goal && findRoute(game, map, this.#routeOptions, game.signal);
      const route = await withProgress(this.#routeFound.catch(findAgain));
      if (!route || map.chosen !== goal || chosen !== choices())
        return toast(
          "The party has not set out: another hex or way to travel was chosen while the route loaded.",
        );
      await play(game, "travel", { ...orders, ...extras, path: route.hexes }, version);
    } catch (error) {
      if (error.code === "NOT_ENOUGH_MOVEMENT") this.#markOutOfMovement();
      throw error;
    } finally {
      this.#isSettingOut = false;
    }
  }

  #markOutOfMovement() {
    this.#outOfMovementAt = this.game.session.version;
    this.#draw();
  }

  #gmButtons() {
    const { game, map } = this;
    const hex = () => hexOf(map.chosen);
    return [
      iconButton("pin", "Place the party here", () => play(game, "set-position", { position: hex() })),
      game.session.fog &&
        iconButton("sun", "Reveal to the players", () => play(game, "reveal", { hexes: [hex()] })),
    ];
  }
}

export const routeCard = (game, map) => new RouteCard(game, map).element;
