
// A button copies the part that it names. Where the clipboard is closed to the page, the text is left selected.
on("click", "[data-copy]", async (button) => {
  const part = byId(button.dataset.copy);
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(part.innerText);
    button.textContent = say("experiment.copied");
  } catch {
    getSelection().selectAllChildren(part);
    button.textContent = say("experiment.copy_by_hand");
  }
  setTimeout(() => (button.textContent = button.dataset.label), 3000);
});
