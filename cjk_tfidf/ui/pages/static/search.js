
// The search box dims other words and hides other rows. Enter goes to the best match.

// Width, case, spaces and the choice of hiragana or katakana make no difference to a search.
const folded = (text) =>
  text.normalize("NFKC").toLowerCase().replace(/ /g, "")
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));

const search = {
  index: null,
  // What a page knows of a word that it doesn't show
  unlisted: (typed) => "",

  show(typed) {
    this.index ??= {
      marks: all("[data-term]").map((mark) => [mark, folded(mark.dataset.term)]),
      rows: all("[data-row]").map((row) => [row, folded([...row.children].map((part) => part.textContent).join("\n"))]),
    };
    const query = folded(typed);
    const words = new Set();
    for (const [mark, text] of this.index.marks) {
      if (!mark.classList.toggle("dim", !text.includes(query))) words.add(text);
    }
    for (const [row, text] of this.index.rows) row.hidden = !text.includes(query);
    giveTabStops();
    const rows = this.index.rows.filter(([row]) => !row.hidden).length;
    const found = [words.size && say("pages.words_match", { count: words.size }), rows && say("pages.rows_match", { count: rows })];
    const said = [this.unlisted(typed), ...found].filter(Boolean).join(" · ");
    byId("matches").value = query ? said || say("pages.no_match", { word: typed.trim() }) : "";
  },

  first(...tests) {
    const marks = all("[data-term], [data-k]").map((mark) => [mark, mark.dataset.term ?? mark.textContent]);
    const found = tests.map((test) => marks.find(([mark, text]) => test(text) && isShown(mark)));
    return found.find(Boolean)?.[0];
  },

  exact(typed) {
    const query = folded(typed);
    return this.first((text) => text === typed.trim(), (text) => folded(text) === query);
  },

  // A word of the corpus never stands for a longer one.
  best(typed) {
    const query = folded(typed);
    const partial = () => this.first((text) => folded(text).startsWith(query), (text) => folded(text).includes(query));
    return this.exact(typed) ?? (this.unlisted(typed) ? undefined : partial());
  },
};

on("input", "#search", (box) => search.show(box.value));
on("keydown", "#search", (box, event) => {
  if (event.key !== "Enter" || event.isComposing || !box.value.trim()) return;
  const best = search.best(box.value);
  best?.scrollIntoView({ block: "nearest" });
  press(best);
});
