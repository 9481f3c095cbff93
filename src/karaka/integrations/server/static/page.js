// The server draws the events, so no offset is ever counted here, in UTF-16 units.

const EXAMPLE = [
  "Volunteers rescued forty people from the rooftops on Tuesday with fishing boats. 🚤",
  "The council didn't open the shelter in Easton because the roof collapsed.",
  "Engineers will inspect the bridge tomorrow.",
].join("\n");
const FIRST_POLL_MS = 40;
const SLOWEST_POLL_MS = 600;

const element = (id) => document.getElementById(id);
const form = element("form");
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let file = null;
// The labelling on show: its job's last status, its page, and the means to abandon it.
let run = null;

async function call(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch (error) {
    if (error.name === "AbortError") throw error;
    const orFile = options.body instanceof File ? " If the file has changed, choose it again." : "";
    throw new Error(`Karaka's server did not answer. Is it still running?${orFile}`);
  }
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}.`);
}

function showProblem(message) {
  // The server's advice names a parameter; the reader needs the field that sets it.
  const worded = message.replace(/`(\w+)`/g, (parameter, name) => {
    const field = form.elements[name];
    if (!field) return parameter;
    element("options").open = true;
    return `“${field.labels[0].firstChild.textContent.trim()}” under Options`;
  });
  element("problem").textContent = worded.replace(/^(the|these) /, (w) => `T${w.slice(1)}`);
  element("problem").hidden = false;
}

function report(error) {
  if (error.name !== "AbortError") showProblem(error.message);
}

function abandon() {
  run?.controller.abort();
  if (run?.job) fetch(`jobs/${run.job.id}`, { method: "DELETE", keepalive: true }).catch(() => {});
  run = null;
  element("results").hidden = element("problem").hidden = true;
}

function upload() {
  const options = new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
  if (file) {
    options.set("name", file.name);
    return [file, options];
  }
  // Leading blank lines stay, so that the ids of a pasted column are its row numbers.
  const text = element("text").value.trimEnd();
  if (!text) throw new Error("Paste some text or choose a file first.");
  return [new Blob([text]), new URLSearchParams({ name: "pasted.txt", unit: options.get("unit") })];
}

async function label() {
  abandon();
  const current = (run = { controller: new AbortController(), job: null, page: 0 });
  const { signal } = current.controller;
  const json = async (path, options) => (await call(path, { signal, ...options })).json();
  try {
    const [body, options] = upload();
    showStart();
    const { limits, formats } = await json("health");
    // A browser that is refused in mid-upload may report only a lost connection.
    if (body.size > limits.upload_bytes) {
      throw new Error(`The file is over the limit of ${limits.upload_bytes / 1e6} MB.`);
    }
    current.job = await json(`jobs?${options}`, { method: "POST", body });
    for (let wait = FIRST_POLL_MS; ; wait = Math.min(wait * 1.5, SLOWEST_POLL_MS)) {
      if (current.job.state === "failed") throw new Error(current.job.detail);
      if (current.job.pages && !current.page) await showPage(current, 1);
      showProgress(current);
      if (current.job.state === "done") return showEnd(current.job, formats);
      await sleep(wait);
      current.job = await json(`jobs/${current.job.id}`);
    }
  } catch (error) {
    if (run !== current) return;
    abandon();
    report(error);
  }
}

function showStart() {
  element("summary").textContent = "Reading…";
  element("progress").removeAttribute("value");
  element("documents").replaceChildren();
  element("downloads").hidden = element("pages").hidden = true;
  element("results").hidden = element("running").hidden = false;
}

function showProgress({ job, page }) {
  if (!job.records) return;
  const soFar = job.state === "running" ? " so far" : "";
  element("summary").textContent =
    `${count(job.events, "event")} in ${count(job.records - job.blank, "post")}${soFar}`;
  element("progress").value = job.fraction;
  element("pages").hidden = job.pages < 2;
  element("page-number").textContent = `Page ${page} of ${job.pages.toLocaleString("en")}`;
  element("previous").disabled = page <= 1;
  element("next").disabled = page >= job.pages;
}

function showEnd(job, formats) {
  for (const link of element("downloads").querySelectorAll("a")) {
    link.href = `jobs/${job.id}/results?format=${link.dataset.format}`;
    link.hidden = !formats.includes(link.dataset.format);
  }
  element("running").hidden = true;
  element("downloads").hidden = false;
  if (job.errors) {
    const first = job.errors > 1 ? "The first is in " : "It is in ";
    showProblem(`${count(job.errors, "post")} could not be labelled. ${first}${job.first_error}`);
  }
}

async function showPage(current, page) {
  const { signal } = current.controller;
  const response = await call(`jobs/${current.job.id}/view?page=${page}`, { signal });
  element("documents").innerHTML = await response.text();
  current.page = page;
  showProgress(current);
}

function turn(step) {
  showPage(run, run.page + step).then(() => element("results").scrollIntoView(), report);
}

function setFile(chosen) {
  file = chosen;
  element("file").value = "";
  element("pasted").hidden = Boolean(file);
  element("chosen").hidden = !file;
  if (!file) return abandon();
  element("file-name").textContent = file.name;
  element("file-size").textContent =
    file.size < 1e6 ? `${Math.ceil(file.size / 1e3)} kB` : `${(file.size / 1e6).toFixed(1)} MB`;
  label();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  label();
});
element("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) label();
});
element("example").addEventListener("click", () => {
  element("text").value = EXAMPLE;
  label();
});
element("choose").addEventListener("click", () => element("file").click());
element("file").addEventListener("change", ({ target }) => target.files[0] && setFile(target.files[0]));
element("remove").addEventListener("click", () => setFile(null));
element("stop").addEventListener("click", abandon);
element("previous").addEventListener("click", () => turn(-1));
element("next").addEventListener("click", () => turn(1));

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const { types, files } = event.dataTransfer;
    if (!types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type !== "drop") return;
    if (files.length === 1) setFile(files[0]);
    else showProblem("Drop one file at a time.");
  });
}
// A page that the Back button can restore keeps its results.
window.addEventListener("pagehide", (event) => event.persisted || abandon());
