// Choosing a method or a saved profile, which share one list, and how strict it is.

import { slider } from "./kit.js";
import { formatScore } from "./tests.js";

const PROFILE = "profile:";

export const profileChoice = (name) => PROFILE + name;

/** The profile that a choice stands for, or "" if it is a method. */
export const profileName = (choice) => (choice.startsWith(PROFILE) ? choice.slice(PROFILE.length) : "");

/** [value, label] pairs of the methods that `keep` allows, then of their profiles. */
export const methodOptions = (methods, profiles, keep = (_method) => true) => [
  ...Object.entries(methods)
    .filter(([, method]) => keep(method))
    .map(([name, { label }]) => [name, label]),
  ...Object.entries(profiles)
    .filter(([, { method }]) => method in methods && keep(methods[method]))
    .map(([name]) => [profileChoice(name), `Profile: ${name}`]),
];

/** The method's sliders, if it has any. `event` names when to call `move({threshold})` or `move({top_k})`. */
export function strictnessSliders(settings, { methods, maxTopK }, event, move) {
  const { scale, top_k: defaultTopK } = methods[settings.method];
  return [
    scale &&
      slider(scale.label, {
        min: scale.low,
        max: scale.high,
        step: scale.step,
        value: settings.threshold ?? scale.default,
        format: (value) => `≥ ${formatScore(value, scale)}`,
        [event]: (threshold) => move({ threshold }),
      }),
    defaultTopK &&
      slider("Among the top guesses", {
        min: 1,
        max: maxTopK,
        value: settings.top_k ?? defaultTopK,
        [event]: (top_k) => move({ top_k }),
      }),
  ].filter(Boolean);
}
