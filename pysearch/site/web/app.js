// The playground: its tabs, the loading of Python, and files that are opened or dropped.

const TABS = { tree: TreeTab, exercises: ExerciseTab, solution: SolutionTab };
const DEFINES_FUNCTIONS = /^\s*(\(\s*def(un|n)\s|def \w+\()/im;

const settings = JSON.parse(document.getElementById("settings").textContent);
const store = new Store(`pysearch ${location.pathname.replace(/index\.html$/, "")}`);
const python = new Python(settings);
const tabs = {};

// A tab is made when it is first wanted.
function tab(name) {
  return (tabs[name] ??= new TABS[name](document.getElementById(name), { python, store, settings, tab }));
}

let shown;
function showTab(name) {
  store.set("tab", (shown = name));
  for (const button of document.querySelectorAll("nav button")) {
    document.getElementById(button.value).hidden = button.value !== name;
    button.ariaCurrent = button.value === name ? "page" : null;
  }
}

function announce(message) {
  const banner = document.querySelector(".banner");
  banner.hidden = false;
  banner.querySelector("p").textContent = message;
}

function go(name) {
  showTab(name);
  return tab(name);
}

const loading = document.querySelector(".loading");
python.addEventListener("progress", ({ detail }) => (loading.querySelector("progress").value = 0.9 * detail));
python.addEventListener("failed", ({ detail }) => {
  announce(`Python did not load (${detail}). Check your connection, and reload the page.`);
});

for (const button of document.querySelectorAll("nav button")) button.addEventListener("click", () => go(button.value));
document.querySelector(".banner button").addEventListener("click", ({ target }) => (target.parentNode.hidden = true));
document.querySelector("#link .primary").addEventListener("click", ({ target }) => {
  target.form.querySelector("input").select();
  if (navigator.clipboard) navigator.clipboard.writeText(target.form.querySelector("input").value);
  else document.execCommand("copy"); // a host without HTTPS has no clipboard object
});

// On a phone, a panel's buttons stay in sight, and using them brings the rest of it up.
addEventListener("click", ({ target }) => target.closest("footer")?.closest(".output").scrollIntoView({ block: "nearest" }));

const picker = document.querySelector("[type=file]");
for (const button of document.querySelectorAll(".open")) button.addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  tab(shown).openFile(picker.files[0]);
  picker.value = "";
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", async (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  const isCode = !/\.txt$/i.test(file.name) && DEFINES_FUNCTIONS.test(await file.slice(0, MAX_FILE).text());
  go(isCode ? "solution" : "tree").openFile(file);
});

document.querySelector(".unstarted").remove();
showTab(store.get("tab") ?? "tree");
tab("tree").drawing.then(() => (loading.hidden = true));
go(shown);
