// Sends replies, and opens new mail as it comes.
import { forget, words } from "./draft.js";
import { open } from "./reader.js";
import { get, pageOf, request } from "./requests.js";

const form = document.getElementById("reply");
const send = document.getElementById("send");
const trouble = document.getElementById("trouble");

// post leaves the words in the box until the demo says that it has them.
async function post() {
  const typed = words.value;
  send.disabled = true;
  trouble.textContent = "";
  try {
    const response = await request(form.action, { method: "POST", body: new URLSearchParams({ words: typed }), redirect: "manual" });
    if (response.type === "opaqueredirect") {
      forget(typed);
    } else {
      trouble.textContent = (await pageOf(response)).getElementById("trouble").textContent;
    }
  } catch {
    trouble.textContent = "That may not have been sent. Your words are kept: if no answer comes, press Send again.";
  }
  send.disabled = false;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  post();
});

words.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) send.click();
});

const listed = () => Number(document.getElementById("list").dataset.count);
for (let known = listed(); ; ) {
  const count = Number((await get("/news?after=" + known)).body.textContent);
  if (count > known) await open("/?wait");
  known = Math.max(count, listed());
}
