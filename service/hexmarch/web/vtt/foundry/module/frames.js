// Holds Hexmarch's frames, answers their calls, and tells them what happens in Foundry.

/** @type {Map<HTMLIFrameElement, { offered: object, port?: MessagePort }>} */
const frames = new Map();

/** @param {string} address @param {object} offered The functions that the frame may call. */
export function frameOf(address, offered) {
  const frame = Object.assign(document.createElement("iframe"), { src: address, title: "Hexmarch" });
  frame.allow = "clipboard-write";
  frames.set(frame, { offered });
  return frame;
}

/** @param {string} event @param {unknown} [detail] */
export function announce(event, detail) {
  for (const [frame, { port }] of frames) {
    if (port && !frame.isConnected) frames.delete(frame);
    else port?.postMessage({ event, detail });
  }
}

addEventListener("message", ({ source, origin, data, ports: [port] }) => {
  const [frame, held] = [...frames].find(([each]) => each.contentWindow === source) ?? [];
  if (!frame || !held || !port || data !== "hexmarch" || origin !== new URL(frame.src).origin) return;
  const offered = new Map(Object.entries(held.offered));
  held.port = port;
  port.onmessage = async ({ data: { id, name, values } }) => {
    try {
      port.postMessage({ id, result: await offered.get(name)(...values) });
    } catch (error) {
      port.postMessage({ id, error: error instanceof Error ? error.message : String(error) });
    }
  };
  port.postMessage({ offers: [...offered.keys()] });
});
