// The tree on the page. It shows whatever states it is given, and knows nothing of the search.

function distanceToSegment({ x, y }, [x0, y0, x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)));
  return Math.hypot(x0 + along * dx - x, y0 + along * dy - y);
}

function distanceToBox({ x, y }, box) {
  const beyond = (at, start, length) => Math.max(start - at, at - start - length, 0);
  return Math.hypot(beyond(x, box.x, box.width), beyond(y, box.y, box.height));
}

class Drawing {
  constructor(canvas, tree) {
    canvas.innerHTML = tree.svg;
    this.svg = canvas.firstChild;
    this.branches = canvas.querySelector(".branches");
    this.nodes = tree.nodes.map((node, id) => ({ ...node, id, children: [] }));
    for (const element of canvas.querySelectorAll("[data-node]")) {
      element.firstChild.classList.add("shape");
      const bounds = [...element.querySelectorAll(".window")].filter((text) => /^[αβ]=/.test(text.textContent));
      Object.assign(this.nodes[element.dataset.node], { element, bounds, shape: element.firstChild });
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
      const names = [...classes, node.unread && "unread"].filter(Boolean);
      const look = JSON.stringify([names, label, window]);
      if (look === node.look) continue;
      node.look = look;
      for (const part of [node.element, node.branch]) part?.setAttribute("class", names.join(" "));
      if (node.children.length) node.element.querySelector(".value").textContent = label;
      node.bounds.forEach((text, i) => {
        text.textContent = window ? `${"αβ"[i]}=${window[i]}` : "";
      });
    }
    // The edges of a stack share a stretch, where the one that matters must be on top.
    for (const selector of [".current", ".principal"]) {
      this.branches.append(...this.branches.querySelectorAll(selector));
    }
  }

  // Make each node a control with these ARIA attributes, or, with none at all, a plain picture.
  expose(attributesOf = () => null) {
    this.svg.setAttribute("role", attributesOf(this.nodes.at(-1)) ? "group" : "img");
    for (const node of this.nodes) {
      for (const name of Object.keys(node.exposed ?? {})) node.shape.removeAttribute(name);
      node.exposed = attributesOf(node);
      for (const [name, value] of Object.entries(node.exposed ?? {})) node.shape.setAttribute(name, value);
    }
  }

  // The node whose shape or branch is closest. The edges of a fan are too close for wide targets.
  nearest(aim) {
    let [best, least] = [null, aim.reach];
    for (const node of this.nodes) {
      const toShape = distanceToBox(aim, (node.box ??= node.shape.getBBox()));
      if (!toShape) return node;
      const distance = Math.min(toShape, node.edge ? distanceToSegment(aim, node.edge) : Infinity);
      if (distance < least) [best, least] = [node, distance];
    }
    return best;
  }

  nodeOf(element) {
    return this.nodes[element.closest("[data-node]")?.dataset.node];
  }

  describe({ name, label, parent, children }) {
    if (children.length) return `node ${name}`;
    const leaf = name ? `the leaf ${name} (${label})` : `the leaf ${label}`;
    return parent === null ? leaf : `${leaf} under ${this.nodes[parent].name}`;
  }
}
