// The frame of a review: its list of cases, who is reviewing, and the button that saves their file.

import { bundle } from "../../report/static/bundles.js";
import { fill, h, heading, link, note, opened, panel, unknown } from "../../report/static/dom.js";
import { many, outOf, sentence } from "../../report/static/format.js";
import { grid, textColumn } from "../../report/static/table.js";
import { casePage } from "./case.js";
import { addressOf, nameForm, nextAfter } from "./form.js";
import { CHOICES, cases, given, noun, said } from "./given.js";
import { atRisk, decided, entryOf, forget, reviewer, save, setReviewer, unsaved } from "./saved.js";

const [top, main, bottom] = ["top", "page", "bottom"].map((id) => document.getElementById(id));
const button = (kind, click, ...label) => h(`button.${kind}`, { type: "button", click }, label);

function drawTop() {
  const waiting = unsaved().length;
  const content = h(
    "div",
    h("a.brand", { href: "#/" }, "chartaudit review"),
    h("span.badge", given.origin[0]),
    h("span.progress", reviewer() && `${reviewer()} · ${outOf(decided().length, cases.length)} decided`),
    decided().length > 0 &&
      button(waiting ? "save.due" : "save", save, `Save ${said}s`, waiting > 0 && ` (${waiting} new)`),
  );
  const risk = `This browser is not keeping your ${said}s. Save them before you close the tab.`;
  fill(top, content, atRisk() && h("p.risk", { role: "alert" }, risk));
}

function listPage() {
  const next = nextAfter(null);
  const again = (act) => () => {
    act();
    show();
  };
  const remove = () =>
    confirm(`Remove your ${said}s and comments from this browser? A file that you saved stays.`) && forget();
  const columns = [
    textColumn(sentence(noun), (one) => link(addressOf(one), `${sentence(noun)} ${cases.indexOf(one) + 1}`)),
    textColumn("Audit", "title"),
    textColumn(`Your ${said}`, (one) => CHOICES[entryOf(one).verdict] ?? unknown("none yet")),
    textColumn("Comment", (one) => entryOf(one).comment),
  ];
  const onward = next
    ? h(
        "a.primary",
        { href: addressOf(next) },
        `${decided().length ? "Go on with" : "Open"} ${noun} ${cases.indexOf(next) + 1}`,
      )
    : [h("p.big", `Every ${noun} has your ${said}.`), button("primary", save, "Save the file to send back")];
  const own = note(
    `You are ${reviewer()}. `,
    button(
      "jump",
      again(() => setReviewer(null)),
      "Change reviewer",
    ),
    decided().length > 0 && [" · ", button("jump", again(remove), `Remove my ${said}s from this browser`)],
  );
  return [
    heading(
      `${many(cases.length, noun)} to review`,
      `This browser keeps each ${said} as you record it, so you can stop and come back. When you are done, save your ${said}s and send that file to whoever asked for the review.`,
    ),
    h(
      "div.stacked",
      panel(reviewer() ? [onward, own] : nameForm(show)),
      grid(`${sentence(noun)}s`, columns, cases),
    ),
  ];
}

async function show() {
  const address = location.hash;
  const one = cases.find((each) => addressOf(each) === address);
  // The last case's form must not take a verdict that is meant for this one.
  fill(main, note("Opening…"));
  const page = one
    ? await bundle(one.name)
        .then((content) => address === location.hash && casePage(one, content))
        .catch((error) => h("p.notice.warn", error.message))
    : listPage();
  if (address !== location.hash) return;
  fill(main, page).dataset.address = address;
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
}

addEventListener("hashchange", show);
addEventListener("recorded", drawTop);
addEventListener("storage", drawTop);
// Paper cannot be unfolded. Rows stay folded, since a long stay has tens of thousands.
addEventListener("beforeprint", () => {
  for (const details of main.querySelectorAll(".letter > details:not(.elsewhere *)")) opened(details);
});
fill(bottom, given.origin[1]);
drawTop();
show();
