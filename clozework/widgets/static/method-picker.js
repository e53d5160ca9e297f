// The browser's end of MethodPicker.

import { mountPart } from "./frame.js";
import { field, fill, h, select } from "./kit.js";
import { methodOptions, strictnessSliders } from "./methods.js";

export default mountPart((page, { model, setup: { label, choices }, follow }) => {
  let shown;
  const choose = (value) => page.call("choose", { value });
  const method = select(methodOptions(choices.methods, {}), { onchange: () => choose({ method: method.value }) });
  const sliders = h(".stack");
  page.root.append(h(".stack.control", field(label, method), sliders));

  follow(["value"], () => {
    const value = model.get("value");
    // The slider that sent this value stays, with the focus.
    if (shown && ["method", "threshold", "top_k"].every((name) => shown[name] === value[name])) return;
    shown = { ...value };
    method.value = value.method;
    fill(sliders, strictnessSliders(value, choices, "onchange", (change) => choose({ ...Object.assign(shown, change) })));
  });
});
