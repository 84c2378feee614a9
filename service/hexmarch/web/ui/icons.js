// Line drawings on a grid of 24.

import { svg } from "./dom.js";

const CLOUD = "M7 15a4 4 0 0 1-.5-8a5.5 5.5 0 0 1 10.7 1a3.5 3.5 0 0 1-.2 7z";
const SUN =
  "M12 8a4 4 0 1 0 0 8a4 4 0 0 0 0-8M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2";

const PATHS = {
  boot: "M7 3h7v8l6 4q1 1 1 3H6zM6 18v3h5v-2M11 21h10v-3M11 7h3M11 10h3",
  camp: "M2 20h20M4 20L14 3M20 20L10 3M9 20l3-6l3 6",
  close: "M6 6l12 12M18 6L6 18",
  cloud: "M7 18a4 4 0 0 1-.5-8a5.5 5.5 0 0 1 10.7 1a3.5 3.5 0 0 1-.2 7z",
  compass: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18M16 8l-2.5 5.5L8 16l2.5-5.5z",
  cup: "M6 6h10v14H6zM16 9h4v6l-4 2M9.5 10v6M12.5 10v6M6 6q0-3 3-2q2-2 4 0q3-1 3 2",
  dice: "M12 2l9 5v10l-9 5l-9-5V7zM12 7l5 9H7zM12 2v5M3 7l9 0l9 0M3 7l4 9l-4 1M21 7l-4 9l4 1M7 16l5 6l5-6",
  fame: "M6 21V3M6 4h13l-3 4.5l3 4.5H6",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  fog: "M4 7h13M7 11h14M3 15h13M8 19h11",
  food: "M9 3h6l-1.5 4q6 4 6 10q0 4-7.5 4t-7.5-4q0-6 6-10zM9 7h6",
  forage: "M5 19C3 9 10 4 20 4c0 10-5 17-15 15M3 21L14 10",
  hex: "M7 3.5h10l5 8.5l-5 8.5H7L2 12z",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  map: "M3 6l6-2l6 2l6-2v14l-6 2l-6-2l-6 2zM9 4v14M15 6v14",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5",
  pin: "M12 21c-3-5-7-8-7-12a7 7 0 0 1 14 0c0 4-4 7-7 12M12 7a2 2 0 1 0 0 4a2 2 0 0 0 0-4",
  plus: "M5 12h14M12 5v14",
  quill: "M4 21C7 10 12 4 21 3c-1 8-5 13-14 13M12 12h5",
  rain: `${CLOUD}M8 18l-1 3M12.5 18l-1 3M17 18l-1 3`,
  redo: "M15 5l5 5l-5 5M20 10H9a5 5 0 0 0 0 10h3",
  search: "M10 4a6 6 0 1 0 0 12a6 6 0 0 0 0-12M14.5 14.5L21 21",
  snow: "M12 2v20M3.5 7l17 10M3.5 17l17-10M9.5 4l2.5 2l2.5-2M9.5 20l2.5-2l2.5 2",
  speech: "M4 5h16v11h-9l-4 4v-4H4z",
  storm: `${CLOUD}M13 15l-3 4h4l-2 4`,
  sun: SUN,
  swords: "M4 4l13 13M20 4L7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
  theme: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18v18M12 7l4-3M12 12l7-5.5M12 17l9-6.5",
  undo: "M9 5l-5 5l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  wait: "M6 3h12M6 21h12M7 3c0 7 5 6 5 9s-5 2-5 9M17 3c0 7-5 6-5 9s5 2 5 9",
};

// House rules can add weather, so a picture is found by the words in its key.
const SKIES = {
  storm: /storm/,
  rain: /rain|pour/,
  snow: /snow|bliz|cold/,
  fog: /fog|mist/,
  sun: /clear|fair|exc|heat|drought/,
};

export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] ?? PATHS.hex }),
  );
}

export function weatherIcon(weather) {
  return icon(Object.keys(SKIES).find((sky) => SKIES[sky].test(weather)) ?? "cloud");
}
