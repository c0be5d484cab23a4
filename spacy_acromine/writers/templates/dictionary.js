const ENTRIES_AT_ONCE = 20;
const SENSES_AT_ONCE = 8;
const KIND_LABELS = { unmatched: "letters do not match", synonym: "synonym" };

const joined = (text) => searchable(text).replaceAll(" ", "");

const entries = JSON.parse(byId("entries").textContent).map(([key, rows]) => {
  const senses = rows.map(([shortForm, longForm, count, score, kind, variants, words]) => {
    const wordings = [longForm, ...variants.map((variant) => variant[1])];
    const text = [...new Set(wordings)].map((wording) => ` ${searchable(wording)}`).join("");
    return { shortForm, longForm, count, score, kind, variants, words, text };
  });
  const written = senses.flatMap((sense) => [sense.shortForm, ...sense.variants.map((each) => each[0])]);
  return { senses, shortForms: [key, ...[...new Set(written)].map(joined)] };
});

function hit(entry, senses, rank) {
  return { entry, senses, rank, count: senses.reduce((sum, sense) => sum + sense.count, 0) };
}

// The short form itself comes first, then those that start so, then long forms that hold each word.
function find(query) {
  const letters = joined(query);
  if (!letters && query.trim()) return [];
  const singular = /\p{Lu}.*s$/u.test(query.trim()) ? letters.slice(0, -1) : letters;
  const words = searchable(query).split(" ").map((word) => ` ${word}`);
  const hits = [];
  for (const entry of entries) {
    if (entry.shortForms.includes(letters) || entry.shortForms.includes(singular)) {
      hits.push(hit(entry, entry.senses, 0));
    } else if (entry.shortForms.some((form) => form.startsWith(letters))) {
      hits.push(hit(entry, entry.senses, 1));
    } else {
      const senses = entry.senses.filter((sense) => words.every((word) => sense.text.includes(word)));
      if (senses.length) hits.push(hit(entry, senses, 2));
    }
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

function entryCard({ entry, senses }) {
  const heading = entry.senses[0].shortForm;
  const largest = entry.senses.reduce((most, sense) => Math.max(most, sense.count), 1);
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
  const query = byId("search").value;
  const hits = find(query);
  const cards = element("div");
  byId("results").replaceChildren(cards);
  showInBatches(hits, ENTRIES_AT_ONCE, "short form", cards, byId("results"), entryCard);
  const found = counted(hits.length, "short form");
  byId("status").textContent = query.trim() ? `${found} found` : `${found}, commonest first`;
}

byId("search").addEventListener("input", search);
search();
