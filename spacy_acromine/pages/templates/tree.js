const CHILDREN_AT_FIRST = 3;
const ROWS_AT_ONCE = 50;
const KEPT_OPENED = 10;

const branch = (children, limit) => ({ children, limit });

// Best score first. `parent` is an index into this list, and `added` the words before the parent's.
const nodes = JSON.parse(byId("nodes").textContent).map(
  ([parent, added, inherited, frequency, score, verdict, kept, reason]) => ({
    parent, added, inherited, frequency, score, verdict, kept, reason,
    text: searchable(added + inherited), children: [], limit: CHILDREN_AT_FIRST, open: false,
  }),
);
const root = branch([], 2 * CHILDREN_AT_FIRST);
for (const node of nodes) {
  node.parent = nodes[node.parent] ?? root;
  node.parent.children.push(node);
}

// A pinned candidate shows even where its commoner siblings fill the limit.
function openPathTo(candidate) {
  for (let node = candidate; node !== root; node = node.parent) node.pinned = node.parent.open = true;
}

nodes.filter((node) => node.kept).slice(0, KEPT_OPENED).forEach(openPathTo);
for (const node of [root, ...nodes]) {
  node.children.sort((left, right) => right.frequency - left.frequency);
}
const largest = root.children[0]?.frequency ?? 1;

// The tree, or a flat list of the candidates that pass the filters.
let shown = root;
// What each row stands for: a candidate, or the children of `owner` that are still hidden.
let lines = [];

function collect(owner, depth) {
  const visible = owner.children.filter((node, index) => index < owner.limit || (node.pinned && shown === root));
  for (const node of visible) {
    lines.push({ node, owner, depth });
    if (node.open && shown === root) collect(node, depth + 1);
  }
  const hidden = owner.children.length - visible.length;
  if (hidden) lines.push({ owner, depth, hidden });
}

const opens = (node) => shown === root && node.children.length > 0;

function candidateRow(node) {
  const row = element(
    "tr", node.kept ? "kept" : "",
    element("td", "", element("bdi", "", element("b", "", node.added), node.inherited)),
    element("td", "number frequency", figure(node.frequency)),
    element("td", "share", bar(node.frequency / largest)),
    element("td", "number score", node.score.toFixed(1)),
    element("td", "verdict", node.kept ? `✓ ${node.verdict}` : node.verdict),
    element("td", "reason", node.reason),
  );
  if (opens(node)) row.setAttribute("aria-expanded", node.open);
  return row;
}

function moreRow(hidden) {
  const cell = element("td", "", `Show more (${counted(hidden, "candidate")} left)`);
  cell.colSpan = 6;
  return element("tr", "more", cell);
}

function draw() {
  lines = [];
  collect(shown, 0);
  const rows = document.createDocumentFragment();
  for (const [index, { node, depth, hidden }] of lines.entries()) {
    const row = node ? candidateRow(node) : moreRow(hidden);
    row.style.setProperty("--depth", depth);
    row.setAttribute("aria-level", depth + 1);
    row.tabIndex = index ? -1 : 0;
    rows.append(row);
  }
  byId("rows").replaceChildren(rows);
}

// The tree is one stop for Tab, at the row that last had the focus.
function focusRow(index) {
  const row = byId("rows").rows[index];
  if (!row) return;
  byId("rows").querySelector("[tabindex='0']").tabIndex = -1;
  row.tabIndex = 0;
  row.focus();
}

function activate(index) {
  const { node, owner } = lines[index];
  if (node && shown !== root) return showInTree(node);
  if (!node) owner.limit += ROWS_AT_ONCE;
  else if (opens(node)) node.open = !node.open;
  draw();
  focusRow(index);
}

function showInTree(node) {
  openPathTo(node);
  node.open = true;
  byId("search").value = byId("verdict").value = "";
  filter();
  focusRow(lines.findIndex((line) => line.node === node));
  document.activeElement.classList.add("found");
  document.activeElement.scrollIntoView({ block: "center" });
}

function filter() {
  const query = searchable(byId("search").value);
  const verdict = byId("verdict").value;
  const passes = (node) => node.text.includes(query) && (!verdict || node.verdict === verdict);
  shown = query || verdict ? branch(nodes.filter(passes), ROWS_AT_ONCE) : root;
  byId("status").textContent =
    shown === root
      ? "Commonest first"
      : `${counted(shown.children.length, "candidate")} found, best score first. Choose one to open its branch.`;
  byId("rows").classList.toggle("results", shown !== root);
  draw();
}

byId("rows").addEventListener("click", (event) => {
  if (getSelection().isCollapsed) activate(event.target.closest("tr").sectionRowIndex);
});
byId("rows").addEventListener("keydown", (event) => {
  const index = event.target.sectionRowIndex;
  const { node, owner } = lines[index];
  const isOpen = node && opens(node) && node.open;
  const action = {
    ArrowDown: () => focusRow(index + 1),
    ArrowUp: () => focusRow(index - 1),
    ArrowRight: () => (isOpen ? focusRow(index + 1) : activate(index)),
    ArrowLeft: () => (isOpen ? activate(index) : focusRow(lines.findIndex((line) => line.node === owner))),
    Home: () => focusRow(0),
    End: () => focusRow(lines.length - 1),
    Enter: () => activate(index),
    " ": () => activate(index),
  }[event.key];
  if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
});
byId("search").addEventListener("input", filter);
byId("verdict").addEventListener("change", filter);
filter();
