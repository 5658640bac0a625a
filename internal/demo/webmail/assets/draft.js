// The reply box. Its words are kept in the tab's storage, so that they outlast a reload.
export const words = document.getElementById("words");
let pressed = ""; // what the latest button wrote

function keep() {
  try {
    sessionStorage.setItem("draft", JSON.stringify({ text: words.value, pressed }));
  } catch {
    // A browser may forbid storage. The page works without it.
  }
}

function kept() {
  try {
    return JSON.parse(sessionStorage.getItem("draft"));
  } catch {
    return null;
  }
}

// press writes a button's order on a line of its own, below whatever was typed.
// It takes the place of the last button's order, unless the person has changed that line.
export function press(order) {
  const typed = `\n${words.value}\n`.replace(`\n${pressed}\n`, "\n").trim();
  words.value = typed && typed !== order ? `${typed}\n${order}` : order;
  pressed = order;
  keep();
  words.focus();
  words.setSelectionRange(words.value.length, words.value.length);
}

// forget takes sent words out of the box, and leaves any that have been typed since.
export function forget(sent) {
  if (words.value.startsWith(sent)) {
    words.value = words.value.slice(sent.length).trimStart();
    pressed = "";
    keep();
  }
}

words.addEventListener("input", keep);
({ text: words.value, pressed } = kept() ?? { text: "", pressed });
// The page comes with words in it if a button was followed as a plain link.
if (words.defaultValue) press(words.defaultValue);
