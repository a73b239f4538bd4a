"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];

// Width, case, spaces and the choice of hiragana or katakana make no difference to a search.
const folded = (text) =>
  text.normalize("NFKC").toLowerCase().replace(/ /g, "")
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));

let index;

function search(typed) {
  index ??= {
    marks: all("[data-term]").map((mark) => [mark, folded(mark.dataset.term)]),
    rows: all("[data-row]").map((row) => [row, folded([...row.children].map((part) => part.textContent).join("\n"))]),
  };
  const query = folded(typed);
  const words = new Set();
  for (const [mark, text] of index.marks) {
    if (!mark.classList.toggle("dim", !text.includes(query))) words.add(text);
  }
  for (const [row, text] of index.rows) row.hidden = !text.includes(query);
  const counts = [[words.size, "word"], [index.rows.filter(([row]) => !row.hidden).length, "row"]];
  const found = counts.filter(([count]) => count).map(([count, noun]) => counted(count, noun));
  document.getElementById("matches").value = query ? found.join(", ") || "Not on this page" : "";
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function saveChart(name) {
  const chart = document.querySelector(`#${name} svg`);
  const copy = chart.cloneNode(true);
  const { x, y, width, height } = chart.viewBox.baseVal;
  const frame = { x: x - 16, y: y - 16, width: width + 32, height: height + 32 };
  const paper = document.createElementNS(chart.namespaceURI, "rect");
  for (const [key, value] of Object.entries({ ...frame, fill: "#fff" })) paper.setAttribute(key, value);
  const fonts = [...chart.querySelectorAll("[lang]")].map((part) => getComputedStyle(part).fontFamily);
  copy.querySelectorAll("[lang]").forEach((part, place) => part.setAttribute("font-family", fonts[place]));
  copy.prepend(paper);
  copy.setAttribute("viewBox", Object.values(frame).join(" "));
  copy.setAttribute("width", frame.width);
  copy.setAttribute("height", frame.height);
  const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${name}.svg` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

document.getElementById("search").addEventListener("input", (event) => search(event.target.value));
for (const button of all("[data-save]")) button.addEventListener("click", () => saveChart(button.dataset.save));
