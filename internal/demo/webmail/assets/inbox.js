// Opens mail and fills in the reply without a reload, so that nothing typed is lost.
const form = document.getElementById("reply");
const words = document.getElementById("words");
const send = document.getElementById("send");
const trouble = document.getElementById("trouble");
let sending; // the latest post, which ends when its answer has come

function draft(text) {
  words.value = text;
  words.focus();
  words.setSelectionRange(text.length, text.length);
}

// A letter runs no script of its own, so its buttons are heard from here.
function hearButtons() {
  const frame = document.querySelector("iframe");
  const listen = () => frame.contentDocument.addEventListener("click", pressButton);
  if (frame) {
    listen();
    frame.addEventListener("load", listen);
  }
}

function pressButton(event) {
  const link = event.target.closest("a[href]");
  if (link) {
    event.preventDefault();
    draft(new URL(link.href).searchParams.get("draft"));
  }
}

async function open(address) {
  const response = await fetch(address);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const scrolled = document.getElementById("list").scrollTop;
  for (const part of page.querySelectorAll("[data-live]")) {
    document.getElementById(part.id).replaceWith(part);
  }
  document.getElementById("list").scrollTop = address === "/" ? 0 : scrolled;
  form.action = page.getElementById("reply").getAttribute("action");
  history.replaceState(null, "", address);
  hearButtons();
}

async function watch() {
  for (;;) {
    const news = await fetch("/news?after=" + document.getElementById("list").dataset.count);
    if (!news.ok) throw new Error(news.statusText);
    await sending; // or the sent reply would flash by before the answer
    if (news.status === 200) await open("/");
  }
}

async function post() {
  const typed = words.value;
  send.disabled = true;
  words.value = trouble.textContent = "";
  try {
    const response = await fetch(form.action, { method: "POST", body: new URLSearchParams({ words: typed }), redirect: "manual" });
    if (response.type !== "opaqueredirect") {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      trouble.textContent = page.getElementById("trouble").textContent;
      draft(typed + words.value);
    }
  } finally {
    send.disabled = false;
  }
}

function stopped() {
  trouble.textContent = "The demo has stopped. To play again, run: casefile demo --play";
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a:not([download])");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    open(link.getAttribute("href")).catch(stopped);
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  sending = post().catch(stopped);
});

words.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) send.click();
});

if (words.value) draft(words.value);
hearButtons();
watch().catch(stopped);
