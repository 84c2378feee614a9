// Says why this browser cannot reach the service, and what to do. A failed `fetch` itself gives no reason.

const TIMEOUT_MS = 20_000;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {string} address @param {RequestMode} mode */
const ask = (address, mode) =>
  fetch(`${address}/healthz`, { mode, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);

async function isLocalAccessDenied() {
  const name = /** @type {PermissionName} */ ("local-network-access");
  return (await navigator.permissions?.query({ name }).catch(() => null))?.state === "denied";
}

/** Resolves to null if all is well. @param {string} address */
export async function whyUnreachable(address) {
  if (!/^https?:\/\//.test(address) || !URL.canParse(address))
    return "Give Hexmarch's address, such as https://hexmarch.example.com, in this module's settings.";
  const { protocol, hostname } = new URL(address);
  if (location.protocol === "https:" && protocol === "http:" && !LOOPBACK.test(hostname))
    return `This game uses HTTPS, so browsers will not call ${address}. Put Hexmarch behind HTTPS, and give that address in this module's settings.`;
  const reply = await ask(address, "cors");
  if (reply)
    return reply.ok
      ? null
      : `${address} answers with status ${reply.status}. Check that it is Hexmarch's address.`;
  if (await ask(address, "no-cors"))
    return `Hexmarch at ${address} does not allow this page. Start it with --allowed-origins ${location.origin} and, if it is reached by a name, --allowed-hosts ${hostname}.`;
  if (await isLocalAccessDenied())
    return `This browser keeps this page from local addresses such as ${address}. Allow local network access in its settings for this site, and reload.`;
  return `Nothing answers at ${address}. Check that Hexmarch is running, and that this computer can reach that address. If the browser asks about your local network, allow it.`;
}
