// Show the frame for a setting of the sliders. None is loaded until a slider is touched.
for (const explorer of document.querySelectorAll(".explorer")) {
  const sliders = [...explorer.querySelectorAll("input[type=range]")];
  const [image, report] = ["img", "[role=status]"].map((each) => explorer.querySelector(each));
  const frameAt = (setting) => `${explorer.dataset.frames}/${setting.join("-")}.webp`;
  const setting = () => sliders.map((slider) => slider.valueAsNumber);
  let isLoading = false;

  function fetchNeighbours() {
    sliders.forEach((slider, at) => {
      for (const index of [slider.valueAsNumber - 1, slider.valueAsNumber + 1]) {
        if (index >= 0 && index <= slider.max) new Image().src = frameAt(setting().with(at, index));
      }
    });
  }

  // One frame at a time, so that a slow connection skips frames and always ends on the last.
  async function catchUp() {
    if (isLoading) return;
    isLoading = true;
    let tried;
    while (tried !== frameAt(setting())) {
      const frame = Object.assign(new Image(), { src: (tried = frameAt(setting())) });
      const hasArrived = await frame.decode().then(() => true, () => false);
      if (hasArrived) image.src = tried;
      explorer.classList.toggle("stale", !hasArrived);
      report.textContent = hasArrived ? "" : "This picture could not be loaded. Check your connection.";
    }
    isLoading = false;
    fetchNeighbours();
  }

  for (const slider of sliders) {
    slider.addEventListener("focus", fetchNeighbours);
    slider.addEventListener("input", () => {
      const value = JSON.parse(slider.dataset.values)[slider.value];
      slider.nextElementSibling.textContent = value;
      slider.setAttribute("aria-valuetext", value);
      catchUp();
    });
  }
}
