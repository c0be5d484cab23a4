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

const searchTexts = new WeakMap();

function searchText(article) {
  if (!searchTexts.has(article)) {
    const texts = (selector, read) => [...article.querySelectorAll(selector)].map(read);
    const words = [
      ...texts("h2", (heading) => heading.textContent),
      ...texts("aside bdi", (form) => `${form.textContent} ${form.dataset.canonical}`),
      // `IL6` and `IL 6` both find `IL-6`.
      ...texts("aside .mark", (form) => `${form.textContent} ${joined(form.textContent)}`),
    ];
    const ids = `${article.querySelector(".name").textContent} ${article.dataset.ids}`;
    searchTexts.set(article, { words: ` ${searchable(words.join(" "))}`, ids: ids.toLowerCase() });
  }
  return searchTexts.get(article);
}

// A document stays if an id holds the query, or if each of the query's words starts one of its own.
function filter() {
  const query = byId("search").value.trim();
  const words = searchable(query).split(" ").filter(Boolean).map((word) => ` ${word}`);
  const passes = (text) =>
    text.ids.includes(query.toLowerCase()) ||
    (words.length > 0 &&
      (words.every((word) => text.words.includes(word)) || text.words.includes(` ${joined(query)}`)));
  const articles = [...document.querySelectorAll("article")];
  for (const article of articles) article.hidden = query !== "" && !passes(searchText(article));
  const shown = articles.filter((article) => !article.hidden).length;
  byId("status").textContent = (query ? `${figure(shown)} of ` : "") + counted(articles.length, "document");
}

byId("search").addEventListener("input", filter);
document.addEventListener("DOMContentLoaded", filter);
// An address may lead into a document that the filter hides.
addEventListener("hashchange", () => {
  const target = document.querySelector(":target");
  if (!target?.closest("article")?.hidden) return;
  byId("search").value = "";
  filter();
  target.scrollIntoView();
});
