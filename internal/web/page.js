"use strict";
// The server says when the page has changed. We then fetch it again, and replace the parts that differ.
const byId = (id) => document.getElementById(id);
const shown = new Map([...document.querySelectorAll(".part")].map((part) => [part.id, part.innerHTML]));
const main = document.querySelector("main");
let queue = Promise.resolve(), failures = 0, version, stream, timer, sending;

async function load(options) {
  const answer = await fetch(byId("controls") ? location.pathname : "?again", {...options, signal: AbortSignal.timeout(15000)});
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const step = page.querySelector("main").dataset.step;
  // The new board is fetched first, so that it does not flicker.
  await new Promise((done) => {
    Object.assign(new Image(), {onload: done, src: page.querySelector("#board img").getAttribute("src")});
    setTimeout(done, 400);
  });
  for (const part of page.querySelectorAll(".part")) {
    if (shown.get(part.id) === part.innerHTML) continue;
    shown.set(part.id, part.innerHTML);
    byId(part.id).replaceChildren(...part.childNodes);
  }
  if (options) {
    byId("accuse")?.hidePopover();
    byId("reply").replaceChildren(...page.getElementById("reply").childNodes);
  } else if (step !== main.dataset.step) {
    byId("confirm")?.remove();
  }
  main.dataset.step = step;
  byId("offline").hidden = true;
}

// Loads go one at a time, so that an older page never replaces a newer.
function refresh(options) {
  return queue = queue.then(() => load(options)).catch(() => {
    byId("offline").hidden = false;
    retry();
  });
}

function retry() {
  stream.close();
  listenAfter(Math.min(250 * ++failures, 3000) * (1 + Math.random()));
}

function listenAfter(wait) {
  clearTimeout(timer);
  timer = setTimeout(listen, wait);
}

// A browser gives up on a stream that is refused, and does not notice one that has died, so we see to both.
function listen() {
  stream?.close();
  version = undefined;
  stream = new EventSource("?changes");
  listenAfter(25000);
  stream.onmessage = (event) => {
    listenAfter(25000);
    if (version === event.data) failures = 0; // a heartbeat, so the stream has lasted
    else refresh();
    version = event.data;
  };
  stream.onerror = () => {
    retry();
    refresh();
  };
}
listen();
addEventListener("online", listen);

// The second half of a double click could land on the next seat's button.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});

addEventListener("submit", (event) => {
  event.preventDefault();
  sending ??= refresh({method: "POST", body: new URLSearchParams(new FormData(event.target, event.submitter))}).then(() => sending = null);
});
