// The almanac: the date and moons, what is scheduled, the coming weather, and letting time pass.

import { askAndPlay } from "../actions/play.js";
import { buildFields } from "../forms/builder.js";
import { button, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { weatherIcon } from "../ui/icons.js";
import { counted, joinWithDots, lowerWords, sentenceCase } from "../ui/words.js";
import { buttons, entries, entry, heading, offerButton } from "./parts.js";

function happeningEntry(game, { id, name, text, secret, dueOn, dueOnDay, every, everyDays }) {
  const away = dueOnDay - game.session.day;
  const when = [dueOn?.text ?? `Day ${dueOnDay}`, away ? `in ${counted(away, "day")}` : "today"];
  const repeat = every ? lowerWords(every) : everyDays && counted(everyDays, "day");
  return entry(
    name,
    joinWithDots(dueOnDay === null ? "Past" : when, repeat && `every ${repeat}`, secret && "GM only", text),
    offerButton(game, "cancelHappening", {
      words: "Call off",
      title: "Call this off?",
      confirm: "Call off",
      given: { happening: id },
      about: `${name}.`,
    }),
  );
}

function planWeather(game, { day, weather }) {
  const action = game.action("planWeather");
  const properties = { weather: action.input.properties.days.items.properties.weather };
  // With no starting value, the list keeps its blank choice, which gives the day back to the dice.
  const { element, read } = buildFields({ properties });
  return askAndPlay(game, "plan-weather", {
    title: `The weather on day ${day}`,
    body: [hint(`As things stand: ${lowerWords(weather)}. ${action.hint}`), element],
    confirm: action.confirm,
    read: () => ({ days: [{ day, ...read() }] }),
  });
}

async function comingWeather(game) {
  if (game.session.skip.includes("WEATHER")) return hint("This table runs the weather by hand.");
  const { days } = await game.read("/coming-weather");
  const dayButton = (each) => {
    const words = [h("small", `Day ${each.day} `), sentenceCase(each.weather)];
    const element = button([words, each.planned && h("small", " chosen")], () => planWeather(game, each), {
      "data-key": `weather.${each.day}`,
    });
    element.prepend(weatherIcon(each.weather));
    return element;
  };
  return h("div.outlook", { role: "group", "aria-label": "Coming weather" }, days.map(dayButton));
}

export async function almanacPage(game) {
  const [{ happenings }, weather] = await Promise.all([
    game.read("/schedule"),
    game.isGm && comingWeather(game),
  ]);
  const { date, day, season } = game.session;
  const moons = date?.moons.map(({ name, phase }) => `${name}: ${lowerWords(phase)}`) ?? [];
  return [
    entries("Today", [
      entry(
        date?.text ?? `Day ${day}`,
        joinWithDots(date && `Day ${day}`, sentenceCase(season), moons),
        offerButton(game, "setCalendar"),
      ),
    ]),
    buttons(offerButton(game, "downtime"), offerButton(game, "spendHours")),
    weather && [heading("Coming weather"), weather],
    heading("Happenings"),
    entries(
      "Happenings",
      happenings.map((each) => happeningEntry(game, each)),
      "Nothing is scheduled.",
    ),
    buttons(offerButton(game, "scheduleHappening")),
  ];
}
