
// A chart as a file that stands alone: under its title and caption, and above its source.

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 24;
const MAX_SIDE = 16000; // of a canvas, in pixels

function drawn(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function wrapped(text, font, width) {
  const ruler = Object.assign(element("canvas").getContext("2d"), { font });
  const lines = [""];
  for (const { segment, isWordLike } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)) {
    if (isWordLike && ruler.measureText(lines.at(-1) + segment).width > width) lines.push("");
    lines[lines.length - 1] += segment;
  }
  return lines.filter(Boolean);
}

function standingAlone(figure) {
  const plain = (part) => part?.textContent.replace(/\s+/g, " ").trim() ?? "";
  const [title, caption] = [plain(figure.querySelector("h2")), plain(figure.querySelector(".caption"))];
  const pieces = all("svg", figure.querySelector(".drawing"));
  const width = pieces[0].viewBox.baseVal.width;
  const family = getComputedStyle(figure).fontFamily;
  const parts = [];
  let y = MARGIN;

  function write(text, size, weight, fill, gap) {
    for (const line of wrapped(text, `${weight} ${size}px ${family}`, width - size)) {
      parts.push(drawn("text", { x: MARGIN, y: y + size, fill, "font-size": size, "font-weight": weight }, line));
      y += size * 1.5;
    }
    y += gap;
  }

  write(title, 20, 700, "#1c2433", 0);
  write(caption, 12.5, 400, "#566074", 14);
  for (const piece of pieces) {
    const copy = piece.cloneNode(true);
    const fonts = all("[lang]", piece).map((part) => getComputedStyle(part).fontFamily);
    all("[lang]", copy).forEach((part, place) => part.setAttribute("font-family", fonts[place]));
    for (const part of all("[tabindex], [role]", copy)) ["tabindex", "role"].forEach((name) => part.removeAttribute(name));
    const { x: left, y: top, height } = piece.viewBox.baseVal;
    const looks = Object.fromEntries(["font-size", "fill"].map((name) => [name, piece.getAttribute(name)]));
    parts.push(drawn("g", { transform: `translate(${MARGIN - left} ${y - top})`, ...looks }, ...copy.childNodes));
    y += height;
  }
  y += 14;
  write(plain(byId("facts")), 11, 400, "#566074", 0);

  const size = { width: width + 2 * MARGIN, height: Math.ceil(y + MARGIN / 2) };
  const frame = { ...size, viewBox: `0 0 ${size.width} ${size.height}`, role: "img", lang: document.documentElement.lang };
  const heading = [drawn("title", {}, title), drawn("desc", {}, caption), drawn("rect", { ...size, fill: "#fff" })];
  return drawn("svg", { ...frame, "font-family": family }, ...heading, ...parts);
}

async function asPng(source) {
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await image.decode();
  const scale = Math.min(2, MAX_SIDE / image.height);
  const canvas = element("canvas", { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function download(file, name) {
  const link = element("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

on("click", "[data-save]", async (button) => {
  const [figure, format] = [button.closest(".figure"), button.dataset.save];
  const source = new XMLSerializer().serializeToString(standingAlone(figure));
  download(format === "png" ? await asPng(source) : new Blob([source], { type: "image/svg+xml" }), `${figure.id}.${format}`);
});
