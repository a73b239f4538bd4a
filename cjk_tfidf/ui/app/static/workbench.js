
// The server decides and draws everything. This asks it for the parts of the page, and sends it the steps.

const WATCH_EVERY = 1500; // milliseconds, for the steps of another tab or an editor
const place = () => new URLSearchParams(location.search);
const token = place().get("token");
const isNarrow = () => matchMedia("(max-width: 1000px)").matches;

const shown = { version: null, answer: "", html: {} };
const loading = new Map(); // what is being waited for, by name, with the means to give it up

function tell(message, resumable = false) {
  byId("message").hidden = !message;
  byId("message").firstElementChild.textContent = message;
  byId("resume").hidden = !resumable;
}

function showProgress({ text, done, total }) {
  const [label, bar] = byId("progress").children;
  label.textContent = done ? `${text} ${say("common.documents", { count: done })}` : text;
  if (total && done < total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
  byId("progress").hidden = false;
}

// Asks until the work is done. A later call of the same name takes its place. It gives null if it got nothing.
async function ask(name, path, { query = place(), method = "GET", body, onReply = () => {} } = {}) {
  loading.get(name)?.abort();
  const control = new AbortController();
  loading.set(name, control);
  const headers = typeof body === "string" ? { "Content-Type": "application/json" } : {};
  try {
    for (;;) {
      const response = await fetch(`${path}?${query}`, { method, body, headers, signal: control.signal });
      if (response.ok && response.headers.has("Content-Disposition")) return await response.blob();
      const isJson = response.headers.get("Content-Type") === "application/json";
      const reply = isJson ? await response.json() : { error: `${response.status} ${response.statusText}` };
      if (reply.error) return tell(reply.error), null;
      onReply(reply);
      if (!reply.progress) return reply;
      showProgress(reply.progress);
    }
  } catch (error) {
    if (error.name !== "AbortError") tell(say("workbench.lost"), true);
    return null;
  } finally {
    if (loading.get(name) === control) loading.delete(name);
    if (!loading.size) byId("progress").hidden = true;
  }
}

// Gives the focus to a part or, once that has been drawn again, to the one in its place.
function wayBackTo(part) {
  const list = part.closest("[data-list]");
  const lists = () => all("[data-list]:not(#specimen *)");
  const [listAt, itemAt] = list ? [lists().indexOf(list), all(ITEM, list).indexOf(part)] : [];
  return () => {
    const items = list ? all(ITEM, lists()[listAt] ?? byId("view")) : [];
    const heir = part.isConnected ? part : (byId(part.id) ?? items[itemAt] ?? items.at(-1) ?? byId("main"));
    heir.focus({ preventScroll: true });
  };
}

// The server has escaped the user's text. Only regions that differ are replaced.
function put(regions) {
  const refocus = wayBackTo(document.activeElement);
  for (const [id, html] of Object.entries(regions)) {
    if (shown.html[id] === html) continue;
    byId(id).innerHTML = shown.html[id] = html;
    for (const mark of all("[data-term]", byId(id))) mark.dataset.word = mark.dataset.term;
    giveTabStops(byId(id));
  }
  for (const mark of all("main [data-word]")) mark.classList.toggle("chosen", mark.dataset.word === place().get("word"));
  if (document.activeElement === document.body) refocus();
}

async function loadView(afterStep) {
  const query = place();
  if (afterStep) query.set("since", shown.answer);
  else shown.answer = "";
  byId("view").ariaBusy = true;
  const reply = await ask("view", "part/view", { query, onReply(reply) {
    shown.version = reply.version;
    for (const tab of all("nav a")) tab.ariaCurrent = tab.dataset.go === `view=${reply.view}` ? "page" : null;
    document.body.dataset.view = reply.view;
    byId("tuning").hidden = ["input", "steps", "effect"].includes(reply.view);
    put(reply.regions);
  } });
  if (!reply) return false;
  shown.answer = reply.answer ?? "";
  byId("view").ariaBusy = false;
  giveTabStops(document.querySelector("header"));
  const words = new Set(all("#view [data-word]").map((mark) => mark.dataset.word));
  byId("words").replaceChildren(...[...words].map((value) => element("option", { value })));
  return true;
}

async function loadPart(name, region) {
  if (!place().get("word")) return;
  byId(region).ariaBusy = true;
  if (await ask(name, `part/${name}`, { onReply: (reply) => put(reply.regions) })) byId(region).ariaBusy = false;
}

const loadWhy = () => byId("explanation").open && loadPart("why", "why");

async function loadWord() {
  byId("explanation").hidden = !place().get("word");
  await loadPart("word", "evidence");
  await loadWhy();
}

async function refresh(afterStep = false) {
  tell("");
  for (const name of ["word", "why"]) loading.get(name)?.abort();
  if (await loadView(afterStep)) await loadWord();
}

function move(changes, record = "pushState") {
  const query = place();
  for (const [name, value] of Object.entries(changes)) value ? query.set(name, value) : query.delete(name);
  history[record](null, "", `?${query}`);
}

// Only the chosen word goes along to another view.
function go(target) {
  const dropped = [...place().keys()].filter((name) => !["token", "word"].includes(name)).map((name) => [name, ""]);
  move(Object.fromEntries([...dropped, ...new URLSearchParams(target)]));
  closePanel();
  scrollTo(0, 0);
  return refresh();
}

function choose(word, doc = "") {
  move({ word, doc }, "replaceState");
  put({ evidence: "", why: "" });
  byId("panel").classList.add("open");
  byId("panel").scrollTop = 0;
  return loadWord();
}

let stepsTaken = 0;

async function takeStep(control, values = {}) {
  const body = JSON.stringify({ ...JSON.parse(control.dataset.step), ...values });
  if (!(await ask(`step ${++stepsTaken}`, "step", { method: "POST", body }))) {
    if (control.matches("select")) for (const option of control.options) option.selected = option.defaultSelected;
    return;
  }
  if (control.dataset.then) return go(control.dataset.then);
  if (control.matches("form")) all('[name="word"], [name="into"]', control).forEach((field) => (field.value = ""));
  if (isNarrow()) closePanel();
  await refresh(true);
}

on("click", "button[data-step]", (button) => takeStep(button));
on("change", "select[data-step], input[data-step]", (field) => takeStep(field, { value: field.value }));
on("submit", "form[data-step]", (form, event) => {
  event.preventDefault();
  const [given, fields] = [JSON.parse(form.dataset.step), new FormData(form)];
  const value = (name) => (Array.isArray(given[name]) ? fields.getAll(name) : fields.get(name));
  takeStep(form, Object.fromEntries([...fields.keys()].map((name) => [name, value(name)])));
});
on("keydown", "body", (_, event) => {
  const undoes = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  if (undoes && !event.target.matches("input")) byId("undo-last").click();
});

on("click", "[data-go]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.dataset.go);
});
on("change", "[data-choice]", (field) => (move({ [field.dataset.choice]: field.value, page: "" }), refresh()));
on("click", "[data-page]", async (button) => {
  move({ page: button.dataset.page });
  await loadView();
  all("#view section").at(-1).scrollIntoView();
});
addEventListener("popstate", () => refresh());

// A word that is chosen by the keyboard sends the focus to its actions, and Escape brings that back to its place.
let comeBack = () => {};

on("click", "[data-word]", async (mark, event) => {
  if (mark.closest("main")) comeBack = wayBackTo(mark);
  await choose(mark.dataset.word, mark.closest("[data-doc]")?.dataset.doc);
  if (!event.detail && document.activeElement === mark) byId("act-1")?.focus();
});
byId("panel").addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && comeBack());
on("submit", "#find", (form, event) => (event.preventDefault(), choose(form.elements.word.value.trim())));
on("pointerup", ".text, #rows td", () => {
  const phrase = getSelection().toString().trim();
  if (/^.{1,40}$/u.test(phrase)) choose(phrase);
});
byId("explanation").addEventListener("toggle", loadWhy);
on("click", ".unfold", (button) => (button.hidden = !(button.previousElementSibling.hidden = false)));
on("click", "[data-dismiss]", (button) => (button.closest("#change") ? put({ change: "" }) : tell("")));

async function upload(files) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  showProgress({ text: say("workbench.uploading") });
  if (await ask("upload", "upload", { method: "POST", body })) go("view=input");
}

on("change", "#file", (field) => upload(field.files));
on("dragover", "#choose", (_, event) => event.preventDefault());
on("drop", "#choose", (_, event) => (event.preventDefault(), upload(event.dataTransfer.files)));

on("click", "[data-table]", async ({ dataset }) => {
  const file = await ask("table", `table.${dataset.table}`);
  if (file) download(file, `${document.body.dataset.view}.${dataset.table}`);
});
on("click", "#compare", async () => {
  const reply = await ask("experiment", "experiment", { method: "POST" });
  if (reply) location.assign(`report/${reply.number}?token=${token}`);
});

on("click", "#cancel", async () => {
  for (const [name, control] of loading) if (!name.startsWith("step")) control.abort();
  await ask("cancel", "cancel", { method: "POST" });
  tell(say("workbench.cancelled"), true);
});
on("click", "#resume", () => refresh());

setInterval(async () => {
  if (document.hidden || loading.size || !byId("resume").hidden) return;
  const reply = await ask("version", "version");
  if (reply && !loading.size && reply.version !== shown.version) refresh(true);
}, WATCH_EVERY);

document.querySelector("#tuning details").open = !isNarrow();
refresh();
