// Requests to Python: the browser's end of bridge.py.

// Jupyter servers silently drop a message of over 10 MB, so files go in pieces.
const CHUNK_BYTES = 4 * 2 ** 20;

export const LOST_TOUCH =
  "This window has lost touch with clozework. Start it again if it has stopped, then " +
  "reload this window. Everything that was shown as saved is safe.";

/**
 * @typedef {object} CallOptions
 * @property {(value: any) => unknown} [onPart] for each value that is yielded
 * @property {(progress: {label: string, done: number, total?: number}) => unknown} [onProgress]
 * @property {AbortSignal} [signal]
 */

/** A failure whose message is meant for the user. */
export class Refusal extends Error {}

/** The user stopped the request. */
export class Stopped extends Error {}

function save(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Replaces each File by the reference that Python turns into a path. */
function extractFiles(args) {
  const files = [];
  const refer = (value) => {
    if (Array.isArray(value)) return value.map(refer);
    return value instanceof File ? { upload: files.push(value) - 1, name: value.name } : value;
  };
  return [Object.fromEntries(Object.entries(args).map(([name, v]) => [name, refer(v)])), files];
}

/**
 * Returns `released()`, a promise that is kept once no control in `element` is being pressed.
 * A redraw that replaces or moves a control between the press and the release loses the click.
 */
function watchPresses(element) {
  let released = Promise.resolve();
  const hold = ({ button, target }) => {
    if (button !== 0 || !target.closest("button, summary, .check")) return;
    const press = new AbortController();
    const { signal } = press;
    const end = () => press.abort();
    for (const name of ["mouseup", "dragend", "contextmenu"]) addEventListener(name, end, { capture: true, signal });
    addEventListener("blur", end, { signal });
    // The timer lets the click, which follows the release, come first.
    released = new Promise((resolve) => signal.addEventListener("abort", () => setTimeout(resolve)));
  };
  element.addEventListener("mousedown", hold, true);
  return () => released;
}

/** `sender()` gives what to add to each message. Replies wait for a click in `element` to end. */
export function connect(model, sender, element) {
  const released = watchPresses(element);
  const { maxUploadMb } = model.get("setup");
  const waiting = new Map();
  const prefix = Math.random().toString(36).slice(2);
  let requests = 0;

  function send(message, buffers = []) {
    try {
      model.send({ ...message, ...sender() }, undefined, buffers);
    } catch (cause) {
      throw new Refusal(LOST_TOUCH, { cause }); // Jupyter's own words are "Cannot send"
    }
  }

  model.on("msg:custom", ({ id, kind, value }, buffers) => released().then(() => waiting.get(id)?.[kind](value, buffers)));

  async function upload(id, files, handlers) {
    for (const [index, file] of files.entries()) {
      if (file.size > maxUploadMb * 1e6) {
        throw new Refusal(
          `${file.name} is over the upload limit of ${maxUploadMb} MB. A file of any size can be ` +
            `added to the library by its path: see "From this computer" on the Library page.`,
        );
      }
      for (let done = 0; done === 0 || done < file.size; done += CHUNK_BYTES) {
        handlers.progress({ label: `Uploading ${file.name}`, done, total: file.size });
        const chunk = await file.slice(done, done + CHUNK_BYTES).arrayBuffer();
        if (!waiting.has(id)) throw new Stopped();
        await new Promise((stored) => {
          handlers.stored = stored;
          send({ id, kind: "chunk", file: { upload: index, name: file.name } }, [chunk]);
        });
      }
    }
  }

  return function request(page, action, given, /** @type {CallOptions} */ options = {}) {
    const { onPart, onProgress, signal } = options;
    const id = `${prefix}-${requests++}`;
    const [args, files] = extractFiles(given);
    return new Promise((resolve, reject) => {
      const abandon = (error) => {
        if (waiting.delete(id)) send({ id, kind: "cancel" });
        reject(error);
      };
      const handlers = {
        result: resolve,
        error: (message) => reject(new Refusal(message)),
        part: (value) => onPart?.(value),
        progress: (value) => onProgress?.(value),
        download(name, [data]) {
          save(name, data);
          resolve(name);
        },
      };
      waiting.set(id, handlers);
      signal?.addEventListener("abort", () => abandon(new Stopped()));
      const call = () => send({ id, kind: "call", page, action, args });
      if (files.length) upload(id, files, handlers).then(call, abandon);
      else call();
    }).finally(() => waiting.delete(id));
  };
}
