// The search button and folded cells have labels that differ from their visible text.
for (const button of document.querySelectorAll(".search-button-field, details.hide > summary")) {
  button.removeAttribute("aria-label");
}

// Let a keyboard reach whatever scrolls sideways, including what is unfolded later.
const scrolling = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});
for (const box of document.querySelectorAll("article :is(pre, .output, div.math)")) {
  scrolling.observe(box);
  document.fonts.ready.then(() => (scrolling.unobserve(box), scrolling.observe(box)));
}

// A tap on a figure shows it large enough to read its labels, and another puts it away.
for (const button of document.querySelectorAll("button.enlarge")) {
  button.addEventListener("click", () => {
    const [dialog, close, pane] = ["dialog", "button", "div"].map((name) => document.createElement(name));
    const { src, alt } = button.querySelector("img");
    close.textContent = "Close";
    pane.tabIndex = 0;
    pane.append(Object.assign(new Image(), { src, alt }));
    dialog.className = "enlarged";
    dialog.setAttribute("aria-label", "Enlarged figure");
    dialog.append(close, pane);
    dialog.addEventListener("click", () => dialog.close());
    // Back closes it too, and stays on the page.
    history.pushState("enlarged", "");
    window.addEventListener("popstate", () => dialog.close(), { once: true });
    dialog.addEventListener("close", () => {
      dialog.remove();
      if (history.state === "enlarged") history.back();
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

// The theme leaves the Contents drawer open, over the section that was picked.
document.addEventListener("click", ({ target }) => {
  target.closest("dialog a[href^='#']")?.closest("dialog").close();
});
