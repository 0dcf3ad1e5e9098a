// Keeping a student's work: in this browser, and in files.

// Values under names. Without a prefix, or where the browser refuses, they last until a reload.
class Store {
  constructor(prefix, values = {}) {
    Object.assign(this, { prefix, unsaved: new Map(Object.entries(values)) });
  }

  get(name) {
    if (this.unsaved.has(name) || !this.prefix) return this.unsaved.get(name);
    try {
      return JSON.parse(localStorage.getItem(`${this.prefix} ${name}`)) ?? undefined;
    } catch {
      return undefined;
    }
  }

  set(name, value) {
    this.unsaved.set(name, value);
    if (!this.prefix) return;
    try {
      localStorage.setItem(`${this.prefix} ${name}`, JSON.stringify(value));
      this.unsaved.delete(name);
    } catch {
      document.querySelector(".unsaved").hidden = false;
    }
  }
}

function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
