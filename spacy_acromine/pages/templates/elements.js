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
const figure = new Intl.NumberFormat("en").format;
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

// Searches ignore case, accents and punctuation.
function searchable(text) {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase().replace(/[^a-z0-9]+/g, " ").trim();
  return text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}
