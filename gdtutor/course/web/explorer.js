// Every frame was drawn by Python. A slider only chooses which one is shown.
const MILLISECONDS_PER_FRAME = 250;

for (const explorer of document.querySelectorAll(".gd-explorer")) {
  const slider = explorer.querySelector("input");
  const frames = explorer.querySelectorAll(".gd-frame");
  const play = explorer.querySelector(".gd-play");
  let timer = null;

  function turnTo(index) {
    const frame = frames[index];
    explorer.querySelector(".current").classList.remove("current");
    frame.classList.add("current");
    slider.value = index;
    explorer.querySelector(".gd-readout span").textContent = frame.dataset.value;
    const headline = frame.querySelector(".gd-caption b").textContent;
    slider.setAttribute("aria-valuetext", `${frame.dataset.value}. ${headline}`);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    if (play) play.textContent = "Play";
  }

  slider.addEventListener("input", () => {
    pause();
    turnTo(slider.valueAsNumber);
  });

  play?.addEventListener("click", () => {
    if (timer) return pause();
    if (slider.value === slider.max) turnTo(0);
    play.textContent = "Pause";
    timer = setInterval(() => {
      turnTo(slider.valueAsNumber + 1);
      if (slider.value === slider.max) pause();
    }, MILLISECONDS_PER_FRAME);
  });

  turnTo(slider.valueAsNumber);
}
