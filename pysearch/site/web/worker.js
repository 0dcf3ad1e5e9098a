// Python, in a Web Worker. The first message says what to load, and each later one is a request.

const PYODIDE_BYTES = 11_200_000; // its WebAssembly and its standard library, uncompressed
const STEPS = 25; // of the progress bar
const MAX_OUTPUT = 50_000; // characters of one request's output
const TICK = 10; // milliseconds

// Pyodide does not report its progress, so count the bytes of whatever is fetched.
function reportDownloads(total) {
  const plainFetch = fetch;
  let received = 0;
  const steps = () => Math.min(STEPS, Math.round(STEPS * received / total));
  const count = async (reader) => {
    for (let chunk; !(chunk = await reader.read()).done;) {
      const before = steps();
      received += chunk.value.length;
      if (steps() > before) postMessage({ progress: steps() / STEPS });
    }
  };
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
      count(response.clone().body.getReader()).catch(die);
      return response;
    } catch (error) {
      die(error); // Pyodide would only log it, and wait for ever
      throw error;
    }
  };
  return () => (self.fetch = plainFetch);
}

let printed = 0;
function outputStream() {
  const decoder = new TextDecoder();
  return {
    write(bytes) {
      if (printed < MAX_OUTPUT) {
        const output = decoder.decode(bytes, { stream: true }).slice(0, MAX_OUTPUT - printed);
        printed += output.length;
        postMessage({ output: printed < MAX_OUTPUT ? output : `${output}\n[The rest is not shown.]\n` });
      }
      return bytes.length;
    },
  };
}

// The grader keeps time by a signal. Pyodide polls this "buffer" for one, and then clears it.
function ticker() {
  let due = 0;
  return {
    get 0() {
      if (performance.now() < due) return 0;
      due = performance.now() + TICK;
      return 2; // SIGINT
    },
    set 0(cleared) {},
  };
}

async function start({ pyodide, archive }) {
  const stopReporting = reportDownloads(PYODIDE_BYTES + archive.size);
  const zip = fetch(archive.url).then((response) => response.arrayBuffer());
  const indexURL = new URL(pyodide, location).href;
  importScripts(`${indexURL}pyodide.js`);
  const python = await loadPyodide({ indexURL });
  python.unpackArchive(await zip, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  stopReporting();
  python.runPython("import signal; signal.signal(signal.SIGINT, lambda *_: None)"); // a tick is no Ctrl-C
  python.setStdin({ stdin: () => null });
  python.setStdout(outputStream());
  python.setStderr(outputStream());
  return [python, python.pyimport("pysearch.site.browser").respond];
}

function die(error) {
  postMessage({ death: String(error.message ?? error).trim().split("\n").at(-1) });
}

onmessage = ({ data }) => {
  const started = start(data);
  onmessage = async ({ data: { request, ticking } }) => {
    try {
      const [python, respond] = await started;
      postMessage({ started: true });
      printed = 0;
      python.setInterruptBuffer(ticking ? ticker() : undefined);
      postMessage({ response: JSON.parse(respond(JSON.stringify(request))) });
    } catch (error) {
      die(error);
    }
  };
};
