// The browser's end of DownloadButton.

import { mountPart } from "./frame.js";
import { button, h, singleClick } from "./kit.js";

export default mountPart((page, { setup }) => {
  page.root.append(h(".row", button(setup.label, singleClick(() => page.call("download")), { kind: "primary" })));
});
