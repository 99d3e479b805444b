const byId = (id) => document.getElementById(id);

document.querySelector("[data-copies]").addEventListener("click", async () => {
  const words = [...byId("list").children].map((item) => `${item.textContent}\n`);
  try {
    await navigator.clipboard.writeText(words.join(""));
    byId("copied").textContent = "Copied, with one word on each line.";
  } catch {
    getSelection().selectAllChildren(byId("list"));
    byId("copied").textContent = "The browser did not allow that. The list is selected, so copy it yourself.";
  }
});

const table = byId("words");
const rows = [...table.tBodies[0].rows];

// What a word's spellings share: no case, vowel points, tatweel or invisible marks.
const IGNORED = /[\p{Cf}\u0640\u0591-\u05c7\u064b-\u0652\u0656-\u0658\u0670\u055b-\u055f\u0307\ufe00-\ufe0f]/gu;
const plain = (text) =>
  [...text.trim()].map((letter) => sameLetters[letter] ?? letter).join("").normalize("NFKC").toLowerCase().replace(IGNORED, "");
const terms = new Map(rows.map((row) => [row, plain(row.cells[0].textContent)]));

function show() {
  const typed = byId("search").value.trim();
  const wanted = plain(typed);
  const tests = [
    (row) => terms.get(row) === wanted,
    (row) => terms.get(row).startsWith(wanted),
    (row) => terms.get(row).includes(wanted),
    (row) => wanted.length > 3 && row.cells[5].textContent.toLowerCase().includes(wanted),
  ];
  const matches = new Set(tests.flatMap((test) => rows.filter(test)));
  for (const row of rows) row.classList.toggle("unmatched", !matches.has(row));
  table.tBodies[0].append(...new Set([...matches, ...rows]));
  const miss = `“${typed}” is not on the list, nor among the other words of this table.`;
  byId("found").textContent = !wanted || rows.some(tests[0]) ? "" : matches.size ? `${miss} These rows mention it.` : miss;
}
byId("search").addEventListener("input", show);
addEventListener("beforeprint", () => table.tBodies[0].append(...rows));
addEventListener("afterprint", show);

for (const heading of table.tHead.rows[0].cells) {
  heading.addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    const text = (row) => row.cells[heading.cellIndex].textContent;
    const number = (row) => parseFloat(text(row).replace("<0.1", "0.01").replaceAll(",", "") || sign * Number.MAX_VALUE);
    const compare = heading.classList.contains("number")
      ? (a, b) => number(a) - number(b)
      : (a, b) => text(a).localeCompare(text(b));
    rows.sort((a, b) => sign * compare(a, b));
    for (const other of table.tHead.rows[0].cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    show();
  });
}
