// Opens mail without a reload, and keeps the browser's history in step.
import { press } from "./draft.js";
import { get, rest } from "./requests.js";

const reader = () => document.getElementById("reader");
let opened = 0; // counts requests, so that a slow page cannot cover one that was asked for later

// open shows the page at an address. It has one place in the history, under the address of its mail.
export async function open(address) {
  const mine = ++opened;
  const page = await get(address, () => mine === opened);
  if (mine !== opened) return;
  // A reply that was shown only for want of an answer gives up its place, so that Back leads from letter to letter.
  const passing = history.state?.passing && address.startsWith("/?");
  const scrolled = document.getElementById("list").scrollTop;
  for (const part of page.querySelectorAll("[data-live]")) {
    document.getElementById(part.id).replaceWith(part);
  }
  document.getElementById("list").scrollTop = address.startsWith("/mail/") ? scrolled : 0;
  document.getElementById("reply").action = page.getElementById("reply").getAttribute("action");
  const { address: own, sent } = reader().dataset;
  const stays = passing || own === location.pathname + location.search;
  history[stays ? "replaceState" : "pushState"]({ passing: sent !== undefined && address !== own }, "", own);
  hearButtons();
}

// A letter runs no script of its own, so its buttons are heard from here.
function hearButtons() {
  const frame = document.querySelector("iframe");
  const listen = async () => {
    if (frame.contentDocument?.contentType === "text/html") {
      frame.contentDocument.addEventListener("click", pressButton);
    } else { // the frame holds an error, and not the letter
      await rest();
      frame.contentWindow?.location.replace(frame.src);
    }
  };
  if (frame) {
    listen();
    frame.addEventListener("load", listen);
  }
}

function pressButton(event) {
  const link = event.target.closest("a[href]");
  if (link) {
    event.preventDefault();
    press(new URL(link.href).searchParams.get("draft"));
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a:not([download])");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    open(link.getAttribute("href"));
  }
});

addEventListener("popstate", () => open(location.pathname + location.search));
history.replaceState(history.state, "", reader().dataset.address);
hearButtons();
