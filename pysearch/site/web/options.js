// Options, as forms and as links. Each is a string under the name of its control.

const LINK_VERSION = "1";
const defaultOf = (control) => control.options?.[0].value ?? "";

// A form of options. Its `values` leave out those that are at their defaults.
class Options {
  constructor(form, onChange) {
    this.form = form;
    for (const slot of form.querySelectorAll("[data-template]")) {
      slot.append(document.getElementById(slot.dataset.template).content.cloneNode(true));
    }
    form.addEventListener("input", () => onChange(this.values));
    form.addEventListener("submit", (event) => event.preventDefault());
  }

  get controls() {
    return [...this.form.querySelectorAll("[name]")];
  }

  get values() {
    const changed = this.controls.filter((control) => control.value.trim() !== defaultOf(control));
    return Object.fromEntries(changed.map(({ name, value }) => [name, value.trim()]));
  }

  set values(values) {
    for (const control of this.controls) {
      control.value = values[control.name] ?? defaultOf(control);
      if (control.selectedIndex < 0) control.selectedIndex = 0;
      if (control.value !== defaultOf(control)) control.closest("details").open = true;
    }
  }
}

// A link holds everything after its #, which a browser sends to no server.
function linkTo({ text, title, options }) {
  const fields = new URLSearchParams({ v: LINK_VERSION, tree: text, ...(title && { title }), ...options });
  return `${location.origin}${location.pathname}#${fields}`;
}

function linked(hash) {
  const { v, tree, title, ...options } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (!v) return null;
  if (v !== LINK_VERSION) return { error: "This link was made by a newer playground than this one." };
  return tree ? { text: tree, title, options } : { error: "This link has lost its tree. Was it cut short?" };
}
