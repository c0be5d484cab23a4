const ENTRIES_AT_ONCE = 20;
const SENSES_AT_ONCE = 8;
const KIND_LABELS = { unmatched: "letters do not match", synonym: "synonym" };
// What a word may add to its stem, beyond any three letters.
const LONG_ENDING = /^(ing|ation|ment|ness|it[iy]e?|ical|ional|ive)s?$/;
// As `lookup` reads a final s: `SNPs` and `Tregs` are plurals, and `AIDS` and `Ras` are not.
const PLURAL = /^(.+[\p{Lu}\p{N}].*|\p{Lu}.{2,}[^siu])s$/u;

const greekNames = JSON.parse(byId("greek").textContent);
const stemOf = new Map(JSON.parse(byId("stems").textContent));
const stems = new Set(stemOf.values());
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// A sense's long key is the stems of each of its wordings, with ` | ` between wordings.
const entries = byId("entries").textContent.split("\n").filter(Boolean).map((line) => {
  const tab = line.indexOf("\t");
  const [key, longKeys, counts] = JSON.parse(line.slice(0, tab));
  return { key, longKeys: longKeys.map((each) => `| ${each} |`), counts, total: sum(counts), rows: line.slice(tab) };
});
entries.sort((left, right) => right.total - left.total);

function readSenses(entry) {
  return JSON.parse(entry.rows).map(([shortForm, longForm, count, score, kind, variants, words]) => (
    { shortForm, longForm, count, score, kind, variants, words }
  ));
}

// For a word that the dictionary lacks, take its singular's stem, or the longest that could be its own.
function stem(word) {
  const listed = [word, word.replace(/s$/, ""), word.replace(/ies$/, "y")].find((each) => stemOf.has(each));
  if (listed) return stemOf.get(listed);
  for (let length = word.length; length > 2; length--) {
    const start = word.slice(0, length), ending = word.slice(length);
    const known = [start, start.replace(/y$/, "i"), ...(ending ? [`${start}e`] : [])].find((each) => stems.has(each));
    if (known && (ending.length <= 3 || LONG_ENDING.test(ending))) return known;
  }
  return word;
}

// Spaces do not count: `carcinoembryonic` meets `carcino embryon`, though it has no known stem.
function stemPattern(word) {
  const isUnknown = !stemOf.has(word) && word.length > 7;
  const forms = [stem(word), ...(isUnknown ? [0, 1, 2, 3].map((cut) => word.slice(0, word.length - cut)) : [])];
  return `(${forms.map((form) => [...form].join(" ?")).join("|")})`;
}

// What a long key may hold for a word that is perhaps still being typed.
function readings(word) {
  const found = new Set([` ${word}`, ` ${stem(word)} `]);
  for (const [whole, itsStem] of stemOf) {
    if (whole.startsWith(word) && !itsStem.startsWith(word)) found.add(` ${itsStem} `);
  }
  return [...found];
}

// Best first: the short form itself, the long form itself, the short form in its other number,
// short forms that start so, and long forms that hold each word.
function find(query) {
  if (!query) return entries.map((entry) => ({ entry }));
  const plain = searchable(query.replace(/['’]s\b/g, ""));
  const words = plain.replace(/\p{sc=Greek}/gu, (letter) => (greekNames[letter] ? ` ${greekNames[letter]} ` : letter))
    .split(" ").filter(Boolean);
  if (!words.length) return [];
  const letters = words.join("");
  const numbers = [letters, /[^'’]s$/.test(query) ? letters.slice(0, -1) : letters];
  const [shortKey, otherNumber] = PLURAL.test(query) ? numbers.reverse() : numbers;
  const longKey = new RegExp(`\\| ${words.map(stemPattern).join(" ?")} \\|`, "u");
  const wanted = words.map(readings);
  const holdsWords = (key) => wanted.every((any) => any.some((reading) => key.includes(reading)));
  const hits = [];
  for (const entry of entries) {
    const exact = [], partial = [];
    entry.longKeys.forEach((key, index) => {
      if (longKey.test(key)) exact.push(index);
      else if (holdsWords(key)) partial.push(index);
    });
    const countOf = (indexes) => sum(indexes.map((index) => entry.counts[index]));
    if (entry.key === shortKey) hits.push({ entry, rank: 0, count: entry.total });
    else if (exact.length) hits.push({ entry, rank: 1, count: countOf(exact), indexes: [...exact, ...partial] });
    else if (entry.key === otherNumber) hits.push({ entry, rank: 2, count: entry.total });
    else if (entry.key.startsWith(letters)) hits.push({ entry, rank: 3, count: entry.total });
    else if (partial.length) hits.push({ entry, rank: 4, count: countOf(partial), indexes: partial });
  }
  return hits.sort((left, right) => left.rank - right.rank || right.count - left.count);
}

// Adds items a batch at a time, since laying out all of a large dictionary takes minutes.
function showInBatches(items, size, noun, container, after, render) {
  const more = element("button");
  let shown = 0;
  function showBatch(batchSize) {
    const added = items.slice(shown, shown + batchSize).map(render);
    container.append(...added);
    shown += added.length;
    more.textContent = `Show more (${counted(items.length - shown, noun)} left)`;
    more.hidden = shown === items.length;
    return added[0];
  }
  more.addEventListener("click", () => {
    const first = showBatch(4 * size);
    first.tabIndex = -1;
    first.focus();
  });
  after.append(more);
  showBatch(size);
}

function variantList(variants) {
  const list = element("ul");
  for (const [shortForm, longForm, count] of variants) {
    list.append(element("li", "", `${figure(count)} × `, element("bdi", "", longForm), ` (${shortForm})`));
  }
  return element("details", "", element("summary", "", counted(variants.length, "variant")), list);
}

function senseRow(sense, heading, largest) {
  const about = element("td", "", element("bdi", "long-form", sense.longForm));
  if (sense.shortForm !== heading) about.append(element("span", "muted", ` (${sense.shortForm})`));
  if (KIND_LABELS[sense.kind]) about.append(element("span", "kind", KIND_LABELS[sense.kind]));
  if (sense.words) about.append(element("div", "words", `Context: ${sense.words}`));
  if (sense.variants.length) about.append(variantList(sense.variants));
  return element(
    "tr", "", about,
    element("td", "number", figure(sense.count)),
    element("td", "", bar(sense.count / largest)),
    element("td", "number", sense.score.toFixed(2)),
  );
}

function entryCard({ entry, indexes }) {
  const all = readSenses(entry);
  const senses = indexes?.map((index) => all[index]) ?? all;
  const heading = all[0].shortForm;
  const largest = all.reduce((most, sense) => Math.max(most, sense.count), 1);
  const headings = element(
    "tr", "",
    element("th", "", "Long form"), element("th", "number", "Count"),
    element("th"), element("th", "number", "Score"),
  );
  const body = element("tbody");
  const table = element("table", "", element("thead", "", headings), body);
  const card = element("section", "card", element("h2", "", heading), table);
  showInBatches(senses, SENSES_AT_ONCE, "sense", body, card, (sense) => senseRow(sense, heading, largest));
  return card;
}

function search() {
  const query = byId("search").value.trim();
  const hits = find(query);
  const cards = element("div");
  byId("results").replaceChildren(cards);
  showInBatches(hits, ENTRIES_AT_ONCE, "short form", cards, byId("results"), entryCard);
  const found = counted(hits.length, "short form");
  byId("status").textContent = query ? `${found} found` : `${found}, commonest first`;
}

byId("search").addEventListener("input", search);
search();
