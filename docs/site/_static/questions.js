// A "Predict" prompt opens what follows it. The guess stays in view, and is sent nowhere.
for (const form of document.querySelectorAll("form.guess")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fold = form.closest("blockquote").nextElementSibling;
    const guess = form.querySelector("input").value.trim();
    const summary = fold.querySelector("summary");
    if (guess) summary.textContent = `You said “${guess}”. Here is what happens`;
    fold.open = true;
    summary.focus();
  });
}

// What `check` says to each letter is in the page already, hidden.
for (const form of document.querySelectorAll("form.choice")) {
  const showOnly = (letter) => {
    for (const said of form.querySelectorAll("[data-letter]")) said.hidden = said.dataset.letter !== letter;
  };
  form.addEventListener("change", () => showOnly(null));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    showOnly(form.elements.letter.value);
  });
  form.querySelector("button[type=button]")?.addEventListener("click", () => {
    form.querySelector(".nudge[hidden]")?.removeAttribute("hidden");
  });
}

// Whoever follows a link to a section has come for its answer, and so has whoever prints.
function unfold(part) {
  for (const fold of part?.querySelectorAll("details.answer") ?? []) fold.open = true;
}
const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
if (target?.matches("section section")) unfold(target);
window.addEventListener("beforeprint", () => unfold(document));
