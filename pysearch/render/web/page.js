// The page of `explain` and `exercise`: a panel for each tree, and handing a blank sheet in.

const pristine = document.documentElement.cloneNode(true);
const { id, trees, mode, work } = JSON.parse(document.getElementById("sheet").textContent);
// A copy that was handed in shows its own work, and leaves alone what this browser has kept.
const store = work ? new Store(null, work) : new Store("pysearch");
const chooser = document.querySelector(".chooser");
const dialog = document.querySelector("dialog");
const student = dialog.querySelector("input");

const panels = trees.map((tree) => {
  const panel = new Panel(document.querySelector("main"), store);
  panel.load(tree, store.get(`mode ${id} ${tree.id}`) ?? mode);
  panel.section.addEventListener("mode", ({ detail }) => store.set(`mode ${id} ${tree.id}`, detail));
  panel.actions.handIn = () => dialog.showModal();
  panel.find("[data-do=handIn]").hidden = Boolean(tree.steps);
  return panel;
});

function openChosen() {
  const focused = document.activeElement === chooser;
  panels.forEach(({ section }, i) => section.classList.toggle("closed", i !== chooser.selectedIndex));
  panels[chooser.selectedIndex].find(".heading").after(chooser);
  if (focused) chooser.focus();
}

function sign() {
  for (const { find } of panels) find(".student").textContent = student.value;
}

function saveCopy() {
  const names = [`student ${id}`, ...trees.map((tree) => `work ${tree.id}`)];
  const sheet = { id, trees, mode, work: Object.fromEntries(names.map((name) => [name, store.get(name)])) };
  pristine.querySelector("#sheet").textContent = JSON.stringify(sheet).replaceAll("<", "\\u003c");
  const name = [document.title, student.value.trim() || "answers"].join(" - ");
  download(`${name}.html`, `<!DOCTYPE html>\n${pristine.outerHTML}`, "text/html");
}

for (const { title } of trees) chooser.add(new Option(title));
chooser.hidden = trees.length === 1;
chooser.selectedIndex = store.get(`chosen ${id}`) ?? 0;
chooser.addEventListener("change", () => {
  store.set(`chosen ${id}`, chooser.selectedIndex);
  openChosen();
});
student.value = store.get(`student ${id}`) ?? "";
student.addEventListener("input", () => {
  store.set(`student ${id}`, student.value);
  sign();
});
dialog.addEventListener("submit", ({ submitter }) => {
  if (submitter.value === "save") saveCopy();
  if (submitter.value === "print") setTimeout(print); // once the dialog has closed
});
openChosen();
sign();
