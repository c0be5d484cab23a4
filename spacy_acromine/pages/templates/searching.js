const GREEK_NAMES = {{ greek_names | tojson }};
// As `Form` reads a final s: `SNPs` and `Tregs` are plurals, and `AIDS` and `Ras` are not.
const PLURAL = /^(.+[\p{Lu}\p{N}].*|\p{Lu}.{2,}[^siu])s$/u;

// Words without case, accents or possessives, and with Greek letters by their names.
function plainWords(text) {
  if (/^[a-z]+( [a-z]+)*$/i.test(text)) return text.toLowerCase();
  const named = (letter) => (letter in GREEK_NAMES ? ` ${GREEK_NAMES[letter]} ` : letter);
  const plain = searchable(text.replace(/['’]s\b/g, ""));
  return /\p{sc=Greek}/u.test(plain) ? searchable(plain.replace(/\p{sc=Greek}/gu, named)) : plain;
}

// The key of a short form, and then that of its other number, which lower case may hide.
function keysOf(text) {
  const letters = plainWords(text.replace(/(?<=\p{Lu}[SX])es$/u, "")).replaceAll(" ", "");
  if (!/[^'’]s$/i.test(text) || !letters.endsWith("s") || letters.length < 3) return letters ? [letters] : [];
  return PLURAL.test(text) ? [letters.slice(0, -1)] : [letters, letters.slice(0, -1)];
}

function readQuery(typed) {
  const read = (text) => ({ text, plain: plainWords(text), shortKeys: keysOf(text) });
  return { ...read(typed.trim()), parts: typed.split(/\s+/).map(read).filter((part) => part.plain) };
}

// Marks the words that start with one of the query's, in place of those that were marked before.
function markWords(container, query) {
  for (const mark of container.querySelectorAll("mark")) mark.replaceWith(mark.textContent);
  container.normalize();
  const starts = query.plain.split(" ").filter(Boolean);
  if (!starts.length) return;
  const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT), nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    if (node.parentElement.closest(".hit")) {
      node.replaceWith(element("mark", "", node.data));
      continue;
    }
    const pieces = node.data.split(/([\p{L}\p{N}\p{M}]+)/u);
    const isHit = (piece, index) => index % 2 === 1 && starts.some((start) => plainWords(piece).startsWith(start));
    if (pieces.some(isHit)) node.replaceWith(...pieces.map((piece, index) => (isHit(piece, index) ? element("mark", "", piece) : piece)));
  }
}

// Calls `show` with the fields as they were, and then goes back to the block that was in sight.
// A browser would keep the distance from the top, which is wrong where blocks are laid out late.
function keepAcrossReloads(fields, selector, show, reveal = () => {}) {
  const name = `acromine ${location.pathname}`;
  const withStorage = (use) => {
    try { return use(sessionStorage); } catch { return null; } // A private or framed page has none.
  };
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const kept = isReturn && JSON.parse(withStorage((storage) => storage.getItem(name)));
  if (kept) fields.forEach((id, index) => { byId(id).value ||= kept.values[index]; });
  show();
  if (kept?.place) {
    reveal(kept.place.index);
    const block = document.querySelectorAll(selector)[kept.place.index];
    if (block) {
      block.style.contentVisibility = "visible";
      const goBack = () => scrollBy(0, block.getBoundingClientRect().top - kept.place.top);
      // Again once the blocks beside it have their real heights.
      const repeat = (times) => { goBack(); if (times) requestAnimationFrame(() => repeat(times - 1)); };
      repeat(3);
      addEventListener("load", () => repeat(3));
    }
  }
  const keep = () => {
    const blocks = [...document.querySelectorAll(selector)];
    const index = blocks.findIndex((block) => block.getBoundingClientRect().bottom > 0);
    const place = index < 0 ? null : { index, top: blocks[index].getBoundingClientRect().top };
    withStorage((storage) => storage.setItem(name, JSON.stringify({ values: fields.map((id) => byId(id).value), place })));
  };
  addEventListener("pagehide", keep);
}
