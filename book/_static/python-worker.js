// Python, in a worker that python.js starts. It gets one job at a time, and posts
// {loading}, then {starting} before each piece of the reader's code, then {reply} or {broken}.

const network = self.fetch.bind(self);
let ready;

async function get(url) {
  const response = await network(url, { cache: "no-cache" }); // a rebuilt site has a new library
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return response;
}

async function download(folder, sizes) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(0);
  const total = Object.values(sizes).reduce((a, b) => a + b);
  let received = 0;
  const files = Object.keys(sizes).map(async (name) => {
    const reader = (await get(folder + name)).body.getReader();
    const chunks = [];
    for (let chunk; !(chunk = await reader.read()).done; ) {
      chunks.push(chunk.value);
      received += chunk.value.length;
      postMessage({ loading: `Fetching Python (${megabytes(total)} MB)…`, share: received / total });
    }
    return [name, await new Blob(chunks).arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(files));
}

async function start(folder) {
  const { sizes, lock } = await (await get(`${folder}manifest.json`)).json();
  const [files, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    download(folder, sizes),
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
  ]);
  postMessage({ loading: "Starting Python…" });
  // Pyodide gets what has just been fetched, with a type that not every server would give.
  self.fetch = async (url) =>
    new Response(files[String(url).slice(folder.length)], {
      headers: { "Content-Type": "application/wasm" },
    });
  const python = await loadPyodide({
    indexURL: folder,
    packageBaseUrl: folder,
    lockFileContents: lock,
    createPyodideModule,
  });
  self.fetch = network;
  python.setStdin({ error: true });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "aal_lib.zip"]) {
    python.unpackArchive(files[name], "zip", { extractDir });
  }
  return python.runPython(`
import importlib, json
importlib.invalidate_caches()

import numpy.ma, numpy.random  # now, and not on the reader's clock
from aal_lib.exercises import _core, _page
from aal_lib.labs import play

_core.book_checkers()

def work(job, starting):
    job = json.loads(job)
    if "lab" in job:
        return json.dumps(play.player(job["lab"]).play(job["moves"]))
    return json.dumps(_page.answer(**job, starting=starting))

work`);
}

onmessage = async ({ data: { folder, job } }) => {
  try {
    const work = await (ready ??= start(folder));
    const starting = (input) => postMessage({ starting: input });
    starting("");
    postMessage({ reply: JSON.parse(work(JSON.stringify(job), starting)) });
  } catch (error) {
    postMessage({ broken: String(error.message ?? error).trim().split("\n").at(-1) });
  }
};
