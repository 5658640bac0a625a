// Talks to the demo, which may fail to answer at any time.
const timeout = 30_000; // longer than the demo holds a request for news
const pause = 500;
const unreachable = document.getElementById("unreachable");
let failing = 0; // requests that are being tried again

export function request(address, options) {
  return fetch(address, { signal: AbortSignal.timeout(timeout), ...options });
}

export async function pageOf(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

export function rest() {
  return new Promise((resume) => setTimeout(resume, pause));
}

// get asks for a page until it comes, or is no longer wanted. A warning shows meanwhile.
export async function get(address, isWanted = () => true) {
  let page = await attempt(address);
  if (!page) {
    unreachable.hidden = ++failing === 0;
    while (!page && isWanted()) page = await rest().then(() => attempt(address));
    unreachable.hidden = --failing === 0;
  }
  return page;
}

async function attempt(address) {
  try {
    const response = await request(address);
    return response.ok ? await pageOf(response) : null;
  } catch {
    return null;
  }
}
