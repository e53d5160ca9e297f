// The browser's copy of a page's draft, which only ever shows what Python has stored.

/** Returns `refresh()`, which calls `draw(draft)`. A test that is unchanged is the same object. */
export function followDraft(page, draw) {
  let tests = {};
  let running = Promise.resolve();
  let next;

  async function fetch() {
    next = null;
    const draft = await page.call("show", { known: Object.keys(tests) });
    const all = { ...tests, ...draft.tests };
    tests = Object.fromEntries(draft.columns.flatMap((column) => column.tests.map((digest) => [digest, all[digest]])));
    const columns = draft.columns.map((column) => ({ ...column, tests: column.tests.map((digest) => tests[digest]) }));
    draw({ ...draft, columns });
  }

  // All who ask while one request is under way share the next.
  return () => (next ??= running = running.then(fetch, fetch));
}
