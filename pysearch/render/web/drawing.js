// The tree on the page. It shows whatever states it is given, and knows nothing of the search.

class Drawing {
  constructor(canvas, tree) {
    canvas.innerHTML = tree.svg;
    this.branches = canvas.querySelector(".branches");
    this.nodes = tree.nodes.map((node, id) => ({ ...node, id, children: [] }));
    for (const element of canvas.querySelectorAll("[data-node]")) {
      Object.assign(this.nodes[element.dataset.node], { element, shape: element.firstChild });
    }
    for (const branch of canvas.querySelectorAll("[data-branch]")) {
      const node = this.nodes[branch.dataset.branch];
      node.branch = branch;
      this.nodes[node.parent].children.push(node);
    }
  }

  // A state has `classes`, and may have a `label` and a `window`. All below a struck edge fades.
  show(states) {
    for (const node of this.nodes) {
      const { classes, label = "", window } = states[node.id];
      node.unread = classes.includes("struck") || Boolean(this.nodes[node.parent]?.unread);
      const names = [...classes, node.unread && "unread", window && "bounded"].filter(Boolean);
      const look = JSON.stringify([names, label, window]);
      if (look === node.look) continue;
      node.look = look;
      for (const part of [node.element, node.branch]) part?.setAttribute("class", names.join(" "));
      if (node.name) node.element.querySelector(".value").textContent = label;
      node.element.querySelectorAll(".window").forEach((text, i) => {
        text.textContent = window ? `${"αβ"[i]}=${window[i]}` : "";
      });
    }
    // The edges of a stack share a stretch, where the one that matters must be on top.
    for (const selector of [".current", ".principal"]) {
      this.branches.append(...this.branches.querySelectorAll(selector));
    }
  }

  describe({ name, label, parent }) {
    return name ? `node ${name}` : `the leaf ${label} under ${this.nodes[parent].name}`;
  }
}
