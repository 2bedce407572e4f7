// Show one slide at a time. The address holds its number, as in #12.
const SMALLEST_TYPE = 0.6; // of full size; a slide that is still too full scrolls
const SWIPE = 60; // pixels
const KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const slides = [...document.querySelectorAll(".slide")];
let current = 0;

function fit() {
  const slide = slides[current];
  const boxes = [slide, ...slide.querySelectorAll("pre, .formula, .wide")];
  const tooWide = (box) => box.scrollWidth > box.clientWidth + 1;
  for (let scale = 1; scale > SMALLEST_TYPE - 0.01; scale -= 0.04) {
    slide.style.setProperty("--scale", scale);
    if (slide.scrollHeight <= slide.clientHeight + 1 && !boxes.some(tooWide)) break;
  }
}

function show(index) {
  slides[current].hidden = true;
  current = Math.max(0, Math.min(index, slides.length - 1));
  slides[current].hidden = false;
  history.replaceState(null, "", `#${current + 1}`);
  document.getElementById("place").textContent = `${current + 1} / ${slides.length}`;
  fit();
}

function followAddress() {
  const name = location.hash.slice(1);
  const heading = document.querySelector(".slide :target");
  show(heading ? slides.indexOf(heading.closest(".slide")) : (parseInt(name) || 1) - 1);
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // A focused slider keeps its own keys, but a clicker must still turn the page.
  if (event.target.matches("input") && !event.key.startsWith("Page")) return;
  const space = event.key === " " && !event.target.matches("button, summary");
  const ends = { Home: -slides.length, End: slides.length };
  const move = space ? (event.shiftKey ? -1 : 1) : (KEYS[event.key] ?? ends[event.key]);
  if (!move) return;
  event.preventDefault();
  show(current + move);
});

let touched = null;
addEventListener("touchstart", ({ touches, target }) => {
  const box = target.closest("pre, .formula, .wide");
  const drags = target.closest(".gd-track, .gd-handle") || box?.scrollWidth > box?.clientWidth;
  touched = touches.length === 1 && !drags && visualViewport.scale < 1.05 ? touches[0] : null;
});
addEventListener("touchend", ({ changedTouches: [lifted] }) => {
  if (!touched) return;
  const across = touched.clientX - lifted.clientX;
  const down = touched.clientY - lifted.clientY;
  if (Math.abs(across) > Math.max(SWIPE, Math.abs(down))) show(current + Math.sign(across));
});

document.getElementById("back").addEventListener("click", () => show(current - 1));
document.getElementById("onward").addEventListener("click", () => show(current + 1));
addEventListener("toggle", fit, { capture: true });
addEventListener("resize", fit);
addEventListener("load", fit);
addEventListener("hashchange", followAddress);
followAddress();
