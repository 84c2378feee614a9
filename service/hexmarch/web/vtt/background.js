// The frame that runs unseen for each user, whether or not the panel is open. It brings the game to the tabletop.

import { Feed } from "./feed.js";
import { keepScene } from "./scene.js";
import { gmLoginFor } from "./shared.js";
import { coalesced, inTurn } from "./tasks.js";

/** Posts the open or the secret rulings of each entry that the tabletop has not had, after `apply` has seen it. */
async function relay(tabletop, feed, { since, secret, apply }) {
  const enqueue = inTurn(feed.warn);
  feed.addEventListener("update", ({ detail: update }) =>
    enqueue(async () => {
      if (feed.signal.aborted) return;
      await apply?.(update).catch(feed.warn);
      const texts = update.rulings.filter((ruling) => ruling.secret === secret).map(({ text }) => text);
      await tabletop.post({ game: feed.id, version: update.version, secret, texts });
    }),
  );
  const { version } = feed.session;
  const posted = feed.leads ? await tabletop.postedUpTo(feed.id, secret) : null;
  await feed.follow(posted === null ? version : Math.min(Math.max(posted, since), version));
}

async function run(tabletop, { link, gmToken, leads }, signal, warn) {
  const open = (token) => Feed.open({ id: link.id, token }, { signal, leads, warn });
  const [party, gm] = await Promise.all([open(link.token), gmToken && open(gmToken)]);
  keepScene(tabletop, party);
  const apply = await tabletop.keepActors?.(party, gm);
  await Promise.all([
    relay(tabletop, party, { since: link.since, secret: false }),
    gm && relay(tabletop, gm, { since: link.since, secret: true, apply }),
  ]);
}

export function start(tabletop) {
  let running, runningFor, lastWarning;
  const warn = (error) => {
    if (error.name === "AbortError" || error.message === lastWarning) return;
    lastWarning = error.message;
    tabletop.warn(`Hexmarch: ${error.message ?? "the tabletop refused a change."}`);
  };
  const restartIfNeeded = coalesced(async () => {
    const [link, { isGm, leads }] = await Promise.all([tabletop.link(), tabletop.user()]);
    const setting = { link, leads, gmToken: isGm && link ? gmLoginFor(link.id)?.token : undefined };
    if (JSON.stringify(setting) === runningFor) return;
    [runningFor, lastWarning] = [JSON.stringify(setting), undefined];
    running?.abort();
    running = new AbortController();
    if (link) run(tabletop, setting, running.signal, warn).catch(warn);
  }, warn);
  tabletop.events.addEventListener("change", restartIfNeeded);
  addEventListener("storage", restartIfNeeded);
  restartIfNeeded();
}
