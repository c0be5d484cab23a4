"use strict";
const tip = document.getElementById("tip");
const MARGIN = 8;
let described = null;

function describe(mention) {
  described?.removeAttribute("aria-describedby");
  described = mention;
  tip.hidden = !mention;
  if (!mention) return;
  mention.setAttribute("aria-describedby", "tip");
  tip.firstChild.textContent = mention.dataset.longForm;
  tip.lastChild.textContent = mention.dataset.note;
  const box = mention.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  const fitsBelow = box.bottom + tip.offsetHeight + MARGIN < innerHeight;
  tip.style.left = `${scrollX + Math.max(MARGIN, Math.min(box.left, rightmost))}px`;
  tip.style.top = `${scrollY + (fitsBelow ? box.bottom + 4 : box.top - tip.offsetHeight - 4)}px`;
}

// Not `mouseover`, which also fires when the keyboard scrolls the page under a resting pointer.
document.addEventListener("mousemove", (event) => {
  if (tip.contains(event.target)) return;
  const mention = event.target.closest?.("abbr") ?? null;
  if (mention !== described) describe(mention);
});
document.addEventListener("focusin", (event) => describe(event.target.closest("abbr")));
document.addEventListener("focusout", () => describe(null));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") describe(null);
});
