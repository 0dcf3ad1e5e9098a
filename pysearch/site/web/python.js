// The page's side of a worker. Requests are answered in order, by pysearch/site/browser.

const MAX_FILE = 1 << 20; // bytes
const OVERFLOW = /call stack size|too much recursion/; // as Chrome and Safari say it, and as Firefox does

class Python extends EventTarget {
  waiting = [];

  constructor(settings) {
    super();
    this.settings = settings;
    this.start();
  }

  start() {
    this.worker = new Worker(this.settings.worker);
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = () => this.receive({ death: "its script did not load" });
    this.worker.postMessage(this.settings);
    this.ready = false;
  }

  // The response, or an object with `error`. After a stop, a new worker is started for it.
  ask(name, parameters = {}, { ticking = false } = {}) {
    if (!this.worker) this.start();
    this.worker.postMessage({ request: { name, parameters }, ticking });
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  receive({ progress, output, started, response, death }) {
    if (progress) this.announce("progress", progress);
    if (output) this.announce("output", output);
    if (started) this.ready = true;
    if (started) this.announce("started");
    if (response) this.waiting.shift()(response);
    if (death) this.die(death);
  }

  die(cause) {
    if (!this.ready) this.announce("failed", cause);
    if (!this.ready) this.stop("Python did not load.");
    else if (OVERFLOW.test(cause)) this.stop("The browser's stack ran out, through endless recursion or a list of thousands of items.");
    else this.stop(`Python gave out (${cause}), and will start again.`);
  }

  announce(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  stop(message) {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = null;
    for (const resolve of this.waiting.splice(0)) resolve({ error: { message } });
  }

  // A file's text, decoded as the command would decode it.
  async read(file) {
    if (file.size > MAX_FILE) return { error: { message: `${file.name} is over the playground's limit of 1 MB.` } };
    return this.ask("decode", { name: file.name, data: [...new Uint8Array(await file.arrayBuffer())] });
  }
}
