// Starts one of an add-on's two frames. Its address names the tabletop and the frame, as in `/owlbear-panel`.

import { h } from "../ui/dom.js";

const NO_STORAGE =
  "This browser lets Hexmarch store nothing inside another site, as in a private window. " +
  `Allow third-party cookies for ${location.host}, and reload.`;

function canStore() {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
}

const [name, frame] = location.pathname.split("/").at(-1).split("-");
const [{ connect }, { start }] = await Promise.all([import(`./${name}/adapter.js`), import(`./${frame}.js`)]);
const tabletop = await connect();
if (canStore()) start(tabletop);
else if (frame === "panel") document.body.replaceChildren(h("main.start-screen", h("p.problem", NO_STORAGE)));
else tabletop.warn(NO_STORAGE);
