// One panel for each tree, with its buttons and keys. A blank sheet's trees have no steps.

const KEYS = {
  ArrowRight: "forward", ArrowLeft: "back", Home: "first", End: "last", " ": "play", c: "nextCut",
};
const ZOOM_KEYS = { "+": "zoomIn", "=": "zoomIn", "-": "zoomOut", 0: "fit" };

function panel(tree) {
  const section = document.querySelector("template").content.firstElementChild.cloneNode(true);
  const found = {}; // looking past a large tree at every step would be slow
  const find = (selector) => (found[selector] ??= section.querySelector(selector));
  document.body.append(section);
  find("h1").textContent = tree.title;
  find(".setting").textContent = tree.setting;

  const drawing = new Drawing(find(".canvas"), tree);
  const view = new View(find(".stage"), find(".canvas"));
  const practice = new Practice(find, tree, drawing, view);
  const replay = tree.steps && new Replay(find, tree, drawing, view);

  function enter(mode, position = replay?.position) {
    section.dataset.mode = mode;
    for (const button of find(".modes").children) {
      button.setAttribute("aria-pressed", button.dataset.do === mode);
    }
    replay?.go(position);
    practice.activate(mode === "practise");
  }

  const actions = {
    watch: () => enter("watch"),
    practise: () => enter("practise"),
    first: () => replay.go(0),
    back: () => replay.go(replay.position - 1),
    play: () => replay.toggle(),
    forward: () => replay.go(replay.position + 1),
    nextCut: () => replay.nextCut(),
    last: () => replay.go(replay.end),
    check: () => practice.check(),
    clear: () => practice.clear(),
    showStep: () => enter("watch", practice.mistake.position),
    zoomIn: () => view.zoom(1.3),
    zoomOut: () => view.zoom(1 / 1.3),
    fit: () => view.fit(),
  };
  for (const button of section.querySelectorAll("[data-do]")) {
    button.addEventListener("click", (event) => {
      if (event.detail) button.blur(); // after a click, Space plays, and does not click again
      actions[button.dataset.do]();
    });
  }
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!section.matches(".open") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches(".canvas input, select") || (key === " " && target.matches("button"))) return;
    const action = ZOOM_KEYS[key] ?? (practice.active ? null : KEYS[key] ?? KEYS[key.toLowerCase()]);
    if (!action) return;
    event.preventDefault();
    actions[action]();
  });
  new ResizeObserver(() => {
    if (section.matches(".open")) view.settle();
    else if (replay?.playing) replay.toggle();
  }).observe(find(".stage"));

  find(".modes").hidden = find("[data-do=check]").hidden = !replay;
  if (tree.folded) {
    const title = "This tree's unread branches are folded away, so there is nothing to mark.";
    Object.assign(find("[data-do=practise]"), { disabled: true, title });
  }
  enter(replay ? "watch" : "practise");
  view.reveal(tree.nodes[0].at);
  return section;
}

const trees = JSON.parse(document.getElementById("trees").textContent);
const sections = trees.map(panel);
const chooser = document.querySelector(".chooser");
function openChosen() {
  sections.forEach((section, i) => section.classList.toggle("open", i === chooser.selectedIndex));
  sections[chooser.selectedIndex].querySelector(".heading").after(chooser);
}
for (const { title } of trees) chooser.add(new Option(title));
chooser.hidden = trees.length === 1;
chooser.addEventListener("change", openChosen);
openChosen();
