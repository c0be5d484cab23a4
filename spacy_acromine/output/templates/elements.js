"use strict";
// Strings among the children become text nodes, so no data is ever read as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function bar(share) {
  const made = element("div", "bar");
  made.style.width = `${100 * share}%`;
  return made;
}

const byId = (id) => document.getElementById(id);
const figure = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

// Searches ignore case, accents and punctuation.
function searchable(text) {
  return text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}
