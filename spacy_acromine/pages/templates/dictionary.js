const ENTRIES_AT_ONCE = 20;
const SENSES_AT_ONCE = 8;
const KIND_LABELS = { unmatched: "letters do not match", synonym: "synonym" };
const tables = JSON.parse(byId("tables").textContent);
// What an inflection may change at the end of a word.
const ENDING = tables.inflects ? "(?:e?s|e|ed|y|ies|ings?)" : "\\p{L}{1,2}";

let entries = [];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function readSense([shortForm, longForm, count, score, kind, fields, origin, variants, words]) {
  let searched = `| ${plainWords(longForm)} |`;
  for (const [, wording] of variants) if (wording) searched += ` ${plainWords(wording)} |`;
  return { shortForm, longForm, count, score, kind, fields, origin, variants, words, searched };
}

async function readEntries() {
  const packed = atob(byId("entries").textContent), bytes = new Uint8Array(packed.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = packed.charCodeAt(index);
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  const read = [];
  for (const line of text.split("\n").filter(Boolean)) {
    const [key, ...senses] = JSON.parse(line);
    read.push({ key, senses: senses.map(readSense) });
    // The browser gets its turns, so that it shows what is typed meanwhile.
    if (read.length % 5000 === 0) await new Promise((resume) => setTimeout(resume));
  }
  return read;
}

// A field is the number of a domain, the sense's share there in percent, and its count there.
const fieldOf = (sense, domain) => sense.fields.find(([own]) => own === domain);

function weight(sense, domain) {
  const [, share, count] = domain === null ? [null, 0, sense.count] : fieldOf(sense, domain);
  return count + (domain === null ? Math.max(0, ...sense.fields.map((field) => field[1])) / 100 : 10 * share);
}

const byDomain = new Map();

// The entries with just the senses of a domain, or with all for null, commonest first.
function entriesOf(domain) {
  if (!byDomain.has(domain)) {
    const within = entries.map(({ key, senses }) => {
      const own = domain === null ? senses : senses.filter((sense) => fieldOf(sense, domain))
        .sort((left, right) => weight(right, domain) - weight(left, domain));
      const searched = own.map((sense) => sense.searched).join("");
      return { key, senses: own, searched, total: sum(own.map((sense) => weight(sense, domain))) };
    });
    byDomain.set(domain, within.filter((entry) => entry.senses.length).sort((left, right) => right.total - left.total));
  }
  return byDomain.get(domain);
}

const root = (word) => word.replace(new RegExp(`(?<=\\p{L}{3})${ENDING}$`, "u"), "");

// Best first: the short form itself, the long form itself, the short form in its other number,
// short forms that start so, and long forms that hold each word.
function find(query, domain) {
  if (!query.text) return entriesOf(domain).map((entry) => ({ entry }));
  if (!query.plain) return [];
  const words = query.plain.split(" "), [shortKey, otherNumber] = query.shortKeys;
  // Spaces do not count: `carcinoembryonic` meets `carcino-embryonic`.
  const pattern = words.map((word) => `${[...root(word)].join(" ?")}${ENDING}?`).join(" ?");
  const isWording = new RegExp(`\\| ${pattern} \\|`, "u");
  const wanted = words.map((word) => new RegExp(` (?:${word}|${root(word)}${ENDING}? )`, "u"));
  const holdsWords = ({ searched }) => wanted.every((word) => word.test(searched));
  const countOf = (senses) => sum(senses.map((sense) => weight(sense, domain)));
  const hits = [];
  for (const entry of entriesOf(domain)) {
    const startsSo = entry.key.startsWith(otherNumber ?? shortKey);
    if (!(startsSo || holdsWords(entry) || isWording.test(entry.searched))) continue;
    const exact = entry.senses.filter((sense) => isWording.test(sense.searched));
    const partial = entry.senses.filter((sense) => holdsWords(sense) && !exact.includes(sense));
    if (entry.key === shortKey) hits.push({ entry, rank: 0, count: entry.total });
    else if (exact.length) hits.push({ entry, rank: 1, count: countOf(exact), senses: [...exact, ...partial] });
    else if (entry.key === otherNumber) hits.push({ entry, rank: 2, count: entry.total });
    else if (entry.key.startsWith(shortKey)) hits.push({ entry, rank: 3, count: entry.total });
    else if (partial.length) hits.push({ entry, rank: 4, count: countOf(partial), senses: partial });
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
  return (wanted) => wanted >= shown && showBatch(wanted + size - shown);
}

function variantList(sense) {
  const list = element("ul");
  for (const [shortForm, longForm, count] of sense.variants) {
    const wording = element("bdi", "", longForm || sense.longForm);
    list.append(element("li", "", count ? `${figure(count)} × ` : "", wording, ` (${shortForm || sense.shortForm})`));
  }
  return element("details", "", element("summary", "", counted(sense.variants.length, "variant")), list);
}

function provenance(sense) {
  const fields = sense.fields.map(([domain, share]) => tables.domains[domain] + (share ? ` ${share}%` : ""));
  const origin = tables.origins[sense.origin];
  return [fields.join(", "), origin === "corpus" ? "" : `from ${origin}`].filter(Boolean).join(" · ");
}

function senseRow(sense, heading, largest, query) {
  const longForm = element("bdi", "long-form", sense.longForm);
  markWords(longForm, query);
  const about = element("td", "", longForm);
  if (sense.shortForm !== heading) about.append(element("span", "muted", ` (${sense.shortForm})`));
  if (KIND_LABELS[sense.kind]) about.append(element("span", "kind", KIND_LABELS[sense.kind]));
  if (provenance(sense)) about.append(element("div", "sources", provenance(sense)));
  if (sense.words) about.append(element("div", "words", `Context: ${sense.words}`));
  if (sense.variants.length) about.append(variantList(sense));
  return element(
    "tr", "", about,
    element("td", "number", sense.count ? figure(sense.count) : "listed"),
    element("td", "", sense.count ? bar(sense.count / largest) : ""),
    element("td", "number", sense.score.toFixed(2)),
  );
}

function entryCard({ entry, senses = entry.senses }, query) {
  const heading = entry.senses[0].shortForm;
  const largest = entry.senses.reduce((most, sense) => Math.max(most, sense.count), 1);
  const headings = element(
    "tr", "",
    element("th", "", "Long form"), element("th", "number", "Count"),
    element("th"), element("th", "number", "Score"),
  );
  const body = element("tbody");
  const table = element("table", "", element("thead", "", headings), body);
  const title = element("h2", "", query.shortKeys.includes(entry.key) ? element("mark", "", heading) : heading);
  const card = element("section", "card", title, table);
  showInBatches(senses, SENSES_AT_ONCE, "sense", body, card, (sense) => senseRow(sense, heading, largest, query));
  return card;
}

let showUpTo = null;

function search() {
  const query = readQuery(byId("search").value), domain = byId("domain").value;
  const hits = find(query, domain ? Number(domain) : null);
  const cards = element("div");
  byId("results").replaceChildren(cards);
  showUpTo = showInBatches(hits, ENTRIES_AT_ONCE, "short form", cards, byId("results"), (hit) => entryCard(hit, query));
  const found = counted(hits.length, "short form");
  byId("status").textContent = query.text ? `${found} found` : `${found}, commonest first`;
}

readEntries().then((read) => {
  entries = read;
  byId("search").addEventListener("input", search);
  byId("domain").addEventListener("change", search);
  keepAcrossReloads(["search", "domain"], "section", search, (index) => showUpTo(index));
  byId("main").ariaBusy = false;
}, () => {
  byId("status").textContent = "The dictionary could not be read. The file is damaged, or the browser is too old.";
});
