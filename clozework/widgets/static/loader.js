// The scripts travel as widget state, not by URL, so their "./name.js" imports are linked here.

function importer(scripts) {
  const urls = {};
  const link = (name) => {
    if (!(name in scripts)) throw new Error(`The script ${name} is missing.`);
    const source = () => scripts[name].replace(/from "\.\/(.+?)"/g, (_, to) => `from "${link(to)}"`);
    return (urls[name] ??= URL.createObjectURL(new Blob([source()], { type: "text/javascript" })));
  };
  return async (name) => import(link(name));
}

export default {
  async render({ model, el }) {
    const load = importer(model.get("scripts"));
    const script = await load(model.get("script"));
    return script.default(model, el, load);
  },
};
