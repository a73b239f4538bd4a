
// The panel that shows one keyword.

const [FIRST_SENTENCES, MORE_SENTENCES] = [5, 50];

function startPanel(panel, data) {
  const colours = all(".wide [data-colour]").map((group) => group.dataset.colour);
  const tagged = (tag, [text, lang]) => element(tag, lang ? { lang } : {}, text);
  const caption = (...parts) => element("p", { className: "caption" }, ...parts);
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const forShell = (word) => (/^[\p{L}\p{N}]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

  function verdict(share, rest, q, passes) {
    const test = passes ? say("keywords_page.passes", { q }) : say("keywords_page.fails", { q });
    const both = say("keywords_page.shares", { share: percent(share), rest: percent(rest) });
    return element("p", { className: "verdict" }, both, " ", element("b", {}, test));
  }

  function shares(counts) {
    const parts = counts.map((count, group) => count / data.sizes[group]);
    const cells = parts.flatMap((part, group) => {
      const bar = element("div", { title: `${counts[group]} / ${data.sizes[group]}` });
      Object.assign(bar.style, { width: `${(100 * part) / Math.max(...parts)}%`, background: colours[group] });
      return [tagged("span", data.scopes[group]), bar, element("small", { className: "n" }, percent(part))];
    });
    return [element("h3", {}, say("keywords_page.share_of_documents")), element("div", { className: "shares" }, ...cells)];
  }

  function quote([sentence, start, end]) {
    const [id, text, lang] = data.sentences[sentence];
    const cut = (from, to) => [...text].slice(from, to).join("");
    const parts = [cut(0, start), element("mark", {}, cut(start, end)), cut(end), element("small", {}, id)];
    return element("blockquote", lang ? { lang } : {}, ...parts);
  }

  function sentences(word, quotes, count, limit) {
    const shown = Math.min(limit, quotes.length);
    const box = element("div", { tabIndex: -1 }, element("h3", {}, say("keywords_page.sentences", { shown, count })));
    box.append(...quotes.slice(0, shown).map(quote));
    if (shown < quotes.length) {
      const more = say("keywords_page.more", { count: Math.min(MORE_SENTENCES, quotes.length - shown) });
      box.append(element("button", { className: "more", type: "button", onclick: () => {
        const longer = sentences(word, quotes, count, shown + MORE_SENTENCES);
        box.replaceWith(longer);
        longer.focus({ preventScroll: true });
      } }, more));
    } else if (!("quotes" in panel.dataset)) {
      box.append(caption(say("keywords_page.no_text")));
    } else if (shown < count) {
      const command = element("code", {}, `cjk-tfidf concordance ${forShell(word)} ${data.input}`);
      const whole = !data.cut && shown < data.most;
      box.append(whole ? caption(say("keywords_page.copies")) : caption(say("keywords_page.the_rest"), " ", command));
    }
    return box;
  }

  function show(place) {
    const [term, scope, score, count, inSentences, ...test] = data.mentions[place];
    const [text, lang, df, byGroup] = data.terms[term];
    const [name, nameLang] = data.scopes[scope] ?? [];
    const where = byGroup.length ? name : name && say("keywords_page.in_document", { name });
    panel.style.setProperty("--accent", colours[scope] ?? "");
    byId("details").replaceChildren(
      tagged("h2", [text, lang]),
      caption(say("keywords_page.score", { score, count }), ...(where ? [" · ", tagged("span", [where, nameLang])] : [])),
      caption(say("keywords_page.in_documents", { df, count: data.documents })),
      ...(test.length ? [verdict(...test)] : []),
      sentences(text, data.quotes[place], inSentences, FIRST_SENTENCES),
      ...(byGroup.length ? shares(byGroup) : []),
    );
    panel.scrollTop = 0;
    for (const mark of all(".chosen")) mark.classList.remove("chosen");
    for (const mark of all(`[data-k="${place}"]`)) mark.classList.add("chosen");
  }

  on("click", "[data-k]", (mark) => {
    show(mark.dataset.k);
    panel.classList.add("open");
  });

  let vocabulary;
  search.unlisted = (typed) => {
    vocabulary ??= new Map(data.vocabulary.toReversed().map((entry) => [folded(entry[0]), entry]));
    const [word, count, df] = vocabulary.get(folded(typed)) ?? [];
    return word && !search.exact(typed) ? say("keywords_page.unlisted", { word, count, df }) : "";
  };
  show(0);
}

if (byId("panel")) startPanel(byId("panel"), JSON.parse(byId("data").textContent));
