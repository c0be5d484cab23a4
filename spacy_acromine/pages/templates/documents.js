const tip = byId("tip");
const MARGIN = 8;
let described = null;
let nextPlacing = 0;

const markOf = (target) => target.closest?.("abbr") ?? target.closest?.("a")?.querySelector("abbr") ?? null;
// A mark that links to its definition leaves the focus to that link.
const focusable = (mark) => mark.closest("a") ?? mark;

function describe(mark) {
  if (mark === described) return;
  if (described) focusable(described).removeAttribute("aria-describedby");
  described = mark;
  cancelAnimationFrame(nextPlacing);
  tip.hidden = !mark;
  if (!mark) return;
  focusable(mark).setAttribute("aria-describedby", "tip");
  tip.firstChild.textContent = mark.dataset.longForm;
  tip.lastChild.textContent = mark.dataset.note;
  placeTip();
}

// On every frame: a mark moves after it gets the focus, as the documents around it are laid out.
function placeTip() {
  const box = described.getClientRects()[0];
  tip.hidden = !box || box.bottom < 0 || box.top > innerHeight;
  if (box) {
    const rightmost = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
    const above = box.top - tip.offsetHeight - 4;
    tip.style.left = `${Math.max(MARGIN, Math.min(box.left, rightmost))}px`;
    tip.style.top = `${above < MARGIN ? box.bottom + 4 : above}px`;
  }
  nextPlacing = requestAnimationFrame(placeTip);
}

// Not `mouseover`, which also fires when the keyboard scrolls the page under a resting pointer.
document.addEventListener("mousemove", (event) => describe(markOf(event.target)));
document.addEventListener("focusin", (event) => describe(markOf(event.target)));
document.addEventListener("focusout", () => describe(null));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") describe(null);
});

// A finger cannot point without pressing, so its first tap on a mark only shows the long form.
let isFirstTap = false;
document.addEventListener("pointerdown", (event) => {
  const mark = markOf(event.target);
  isFirstTap = event.pointerType === "touch" && mark !== null && mark !== described;
});
document.addEventListener("click", (event) => {
  if (isFirstTap) {
    event.preventDefault();
    describe(markOf(event.target));
  }
  isFirstTap = false;
  const drawer = event.target.closest("aside button, aside a")?.closest("aside").querySelector("button");
  if (drawer) drawer.ariaExpanded = event.target === drawer && drawer.ariaExpanded === "false";
});

let articles = [];
let query = readQuery("");
const searchTexts = new WeakMap();

function searchText(article) {
  if (!searchTexts.has(article)) {
    const texts = (selector, read) => [...article.querySelectorAll(selector)].map(read);
    const longForms = texts("aside bdi", (form) => [form.textContent, form.dataset.canonical]).flat().map(plainWords);
    const keys = texts("aside .mark", (form) => form.dataset.key);
    const others = texts("h2, aside .mark", (each) => plainWords(each.textContent));
    const name = article.querySelector(".name").textContent.toLowerCase();
    searchTexts.set(article, {
      keys, longForms, name,
      words: ` ${[...others, ...keys, ...longForms].join(" ")}`,
      ids: `${name} ${article.dataset.ids.toLowerCase()}`,
    });
  }
  return searchTexts.get(article);
}

// Best first: the id, short form or long form itself, the short form in its other number, each
// word as a short form or the start of a word, and last a part of an id or of a short form.
const EXACT = 0, OTHER_NUMBER = 1, SOME_EXACT = 2, PARTIAL = 3, NONE = 4;

function rank(article) {
  const { keys, longForms, name, words, ids } = searchText(article);
  const { text, plain, shortKeys, parts } = query;
  if (name === text.toLowerCase() || keys.includes(shortKeys[0]) || (plain && longForms.includes(plain))) return EXACT;
  if (keys.includes(shortKeys[1])) return OTHER_NUMBER;
  const isKey = (part) => part.shortKeys.some((key) => keys.includes(key));
  const isWords = (part) => part.plain.split(" ").every((word) => words.includes(` ${word}`));
  if (parts.length && parts.every((part) => isKey(part) || isWords(part))) return parts.some(isKey) ? SOME_EXACT : PARTIAL;
  return ids.includes(text.toLowerCase()) || (plain && words.includes(` ${plain.replaceAll(" ", "")}`)) ? PARTIAL : NONE;
}

function markHits(article) {
  const keys = [query, ...query.parts].flatMap((each) => each.shortKeys);
  for (const mark of article.querySelectorAll(".mark")) mark.classList.toggle("hit", keys.includes(mark.dataset.key));
  for (const each of article.querySelectorAll(".name, .title, dfn, aside bdi, aside .mark, p abbr")) markWords(each, query);
}

// Documents are marked as they come into sight, so that typing stays quick among thousands.
const marker = new IntersectionObserver((changes) => {
  for (const { target } of changes.filter((change) => change.isIntersecting)) {
    markHits(target);
    marker.unobserve(target);
  }
}, { rootMargin: "200% 0px" });

function filter() {
  const wasFiltered = query.text !== "";
  query = readQuery(byId("search").value);
  const ranks = new Map(articles.map((article) => [article, query.text ? rank(article) : EXACT]));
  for (const [article, own] of ranks) article.hidden = own === NONE;
  const shown = articles.filter((article) => !article.hidden).sort((left, right) => ranks.get(left) - ranks.get(right));
  const standing = document.querySelectorAll("article:not([hidden])");
  if (shown.some((article, index) => article !== standing[index])) for (const article of shown) byId("main").append(article);
  marker.disconnect();
  if (query.text || wasFiltered) for (const article of shown) marker.observe(article);
  const exact = shown.filter((article) => ranks.get(article) <= OTHER_NUMBER).length;
  byId("status").textContent = (query.text ? `${figure(shown.length)} of ` : "") + counted(articles.length, "document") +
    (exact > 0 && exact < shown.length ? `, first the ${figure(exact)} with an exact match` : "");
}

byId("search").addEventListener("input", filter);
document.addEventListener("DOMContentLoaded", () => {
  articles = [...document.querySelectorAll("article")];
  keepAcrossReloads(["search"], "article:not([hidden])", filter);
});
// An address may lead into a document that the filter hides.
addEventListener("hashchange", () => {
  const target = document.querySelector(":target");
  if (!target?.closest("article")?.hidden) return;
  byId("search").value = "";
  filter();
  target.scrollIntoView();
});
