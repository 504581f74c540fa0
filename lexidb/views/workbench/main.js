// @ts-check
// Starting the page.

refill(
  byId("tools"),
  el("span", { id: "saving", role: "status" }),
  button("Undo", () => undo({}), { title: "Undo your last change (Ctrl Z)" }),
  button("Redo", () => undo({ redo: true }), { title: "Redo what you have undone (Ctrl Y)" }),
  button("Keys", showKeys, { title: "Show the keys (?)", class: "plain keys" }),
);

addEventListener("hashchange", show);
addEventListener("keydown", pressKey);
document.addEventListener("visibilitychange", askStatus);
addEventListener("pageshow", ({ persisted }) => persisted && showAnew());
addEventListener("beforeunload", (event) => {
  if (savesWaiting || document.querySelector(".editing, dialog[open] input"))
    event.preventDefault();
});

// A browser would leave the page to show a file that is dropped beside its zone.
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", async (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (!hasDialog()) await takeFiles(...(await droppedFiles(event.dataTransfer)));
});

show().then(askStatus);
