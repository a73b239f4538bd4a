
// The panel that shows one keyword. Users' text only ever enters it as text nodes.

function startPanel(panel, data) {
  const counted = (count, noun) => `${count} ${noun}s`;
  const colours = all("[data-colour]").map((group) => group.dataset.colour);
  const tagged = (tag, [text, lang]) => element(tag, lang ? { lang } : {}, text);

  function shares(counts) {
    const parts = counts.map((count, group) => count / data.sizes[group]);
    const cells = parts.flatMap((part, group) => {
      const bar = element("div", { title: `${counts[group]} of ${data.sizes[group]}` });
      Object.assign(bar.style, { width: `${(100 * part) / Math.max(...parts)}%`, background: colours[group] });
      return [tagged("span", data.scopes[group]), bar, element("small", { className: "n" }, `${(100 * part).toFixed(1)}%`)];
    });
    return [element("h3", {}, "Share of documents"), element("div", { className: "shares" }, ...cells)];
  }

  function quote([id, before, word, after, lang]) {
    const parts = [before, element("mark", {}, word), after, element("small", { title: "Document id" }, id)];
    return element("blockquote", lang ? { lang } : {}, ...parts);
  }

  function show(place) {
    const [term, scope, score, occurrences] = data.mentions[place];
    const [text, lang, df, byGroup] = data.terms[term];
    const where = scope === null ? [] : [byGroup.length ? " in " : " in document ", tagged("span", data.scopes[scope])];
    const quotes = data.quotes[place].map(quote);
    panel.style.setProperty("--accent", colours[scope] ?? "");
    document.getElementById("details").replaceChildren(
      tagged("h2", [text, lang]),
      element("p", { className: "caption" }, `Score ${score} · ${counted(occurrences, "time")}`, ...where),
      element("p", { className: "caption" }, `In ${df.toLocaleString("en")} of ${counted(data.documents, "document")}`),
      ...(byGroup.length ? shares(byGroup) : []),
      element("h3", {}, "Sentences"),
      ...(quotes.length ? quotes : [element("p", { className: "caption" }, panel.dataset.missing)]),
    );
    panel.scrollTop = 0;
    for (const mark of all(".chosen")) mark.classList.remove("chosen");
    for (const mark of all(`[data-k="${place}"]`)) mark.classList.add("chosen");
  }

  function choose(mark) {
    if (!mark) return;
    show(mark.dataset.k);
    panel.classList.add("open");
  }

  document.addEventListener("click", (event) => choose(event.target.closest("[data-k]")));
  document.getElementById("close").addEventListener("click", () => panel.classList.remove("open"));
  show(0);
}

if (document.getElementById("panel")) {
  startPanel(document.getElementById("panel"), JSON.parse(document.getElementById("data").textContent));
}
