window.addEventListener("load", async () => {
  // The search button and folded cells have labels that differ from their visible text.
  for (const button of document.querySelectorAll(".search-button-field, details.hide > summary")) {
    button.removeAttribute("aria-label");
  }
  // Let a keyboard reach whatever scrolls sideways, once the maths has its final width.
  await window.MathJax?.startup?.promise;
  for (const box of document.querySelectorAll("pre, .output, div.math, mjx-container")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
});
