// Where the verdict is recorded, and the way on to the next case.

import { fill, h, link, note } from "../../report/static/dom.js";
import { sentence } from "../../report/static/format.js";
import { CHOICES, cases, noun, ofAttempts, said } from "./given.js";
import { entryOf, record, reviewer, setReviewer } from "./saved.js";

export const addressOf = (one) => `#/${one.name}`;

/** The first after this one that has no verdict, going round. */
export function nextAfter(one) {
  const place = cases.indexOf(one);
  return [...cases.slice(place + 1), ...cases.slice(0, Math.max(place, 0))].find(
    (other) => !entryOf(other).verdict,
  );
}

export function nameForm(then) {
  const pattern = ".*[\\p{L}\\p{N}].*";
  const input = h("input", { name: "reviewer", required: "", maxlength: 100, pattern, autocomplete: "off" });
  const submit = (event) => {
    event.preventDefault();
    setReviewer(input.value.trim());
    then();
  };
  return h("form.name", { submit }, h("label", "Your name", input), h("button.primary", "Start"));
}

export function verdictForm(one, rules) {
  const holder = h("aside.card.verdict", { id: "verdict", "aria-label": `Your ${said}` });
  const draw = () => {
    const [entry, disabled] = [entryOf(one), !reviewer()];
    const option = ([value, text]) => {
      const change = () => record(one, { verdict: value });
      const radio = h("input", {
        type: "radio",
        name: "verdict",
        value,
        checked: entry.verdict === value,
        disabled,
        change,
        "aria-label": text,
      });
      return h("label.option", radio, h("span", h("strong", text), rules[value] && h("small", rules[value])));
    };
    const input = (event) => record(one, { comment: event.target.value });
    const onward = () => location.assign(nextAfter(one) ? addressOf(nextAfter(one)) : "#/");
    const clear = () => {
      record(one, { verdict: "" });
      draw();
    };
    const ask = ofAttempts ? "Was its route sound?" : "Your verdict";
    return fill(
      holder,
      h("h2", ask),
      ofAttempts &&
        note("Judge the route, not whether the verdict is right. If several apply, choose the first."),
      disabled && nameForm(draw),
      h("div.options", { role: "radiogroup", "aria-label": ask }, Object.entries(CHOICES).map(option)),
      !disabled && [
        h(
          "textarea",
          { input, rows: 2, maxlength: 5000, placeholder: "Comment (optional)", "aria-label": "Comment" },
          entry.comment,
        ),
        h(
          "p.onward",
          h("button.primary", { type: "button", click: onward }, nextAfter(one) ? `Next ${noun}` : "Finish"),
          h("button.jump", { type: "button", click: clear }, "Clear"),
          link("#/", sentence(`all ${noun}s`)),
        ),
      ],
    );
  };
  return draw();
}
