"""The plan by problem, in an admission note or a progress note."""

# ruff: noqa: E501
from chartaudit.synthetic.notes import facts
from chartaudit.synthetic.notes.pen import Pen, joined
from chartaudit.synthetic.prose import listed
from chartaudit.synthetic.terms import DOSES_A_DAY

DISPOSITION = (
    "@icu [ICU|Stays in the unit for now|ICU level of care]",
    "@ward [Inpatient|Floor|Remains on the ward][, to be reviewed on rounds| for now|]",
)


def in_order(pen: Pen, problems: dict[str, str], marked: set[str]) -> list[str]:
    """Titles in an order that holds all stay. The principal diagnosis leads, unless it is marked."""
    principal = next(iter(pen.a.billed)).name
    titles = sorted(
        problems, key=lambda title: (title != principal, pen.p.roll("problem", pen.a.arrival, title))
    )
    if plain := next((title for title in titles if title not in marked), None):
        titles.remove(plain)
        titles.insert(0, plain)
    if principal in marked and principal in titles and len(titles) > 2:
        titles.remove(principal)
        titles.insert(1 + int(pen.p.roll("principal") * len(titles)), principal)
    return titles


def by_problem(pen: Pen) -> list[str]:
    problems: dict[str, str] = {}
    # The copied line stands first, and the day's own follows it.
    for entry in sorted(pen.told, key=lambda entry: entry.until is None):
        if entry.title:
            problems[entry.title] = joined(problems.get(entry.title, ""), entry.passage.tagged)
    marked = {entry.title for entry in pen.told if entry.title and entry.passage.role}
    found = facts.diagnosis(pen)
    if found and found.name not in problems and (line := facts.following(pen, found)):
        problems[found.name] = line
    titles = in_order(pen, problems, marked)
    written = " ".join(entry.passage.plain for entry in pen.a.entries if not entry.passage.role).lower()
    written += problems.get(found.name, "").lower() if found and found.name not in marked else ""
    problems |= _routine(pen, written)
    titles += [title for title in problems if title not in titles]
    layout = ("# {0}: {1}", "{2}. {0}\n{1}", "{0} - {1}")[pen.style]
    return [layout.format(title, problems[title], number) for number, title in enumerate(titles, 1)]


def _routine(pen: Pen, written: str) -> dict[str, str]:
    """What the orders and results call for, where no problem speaks of it."""
    a, lines = pen.a, {}
    remarks = [remark for remark in facts.lab_remarks(pen, 3) if remark.split()[0].lower() not in written]
    if remarks and "living" in pen.allows:
        lines["Labs"] = joined(*remarks, pen.word("[Will follow|Trend|Keep an eye on this|Following]."))
    home = {drug.name for drug, _ in a.home_drugs}
    going = [d for d in facts.active(pen) if d.frequency in DOSES_A_DAY and pen.free(d)]
    names = {facts.named(d): d.name in home for d in going if facts.named(d) not in written}
    if "medication_lists" in pen.open:
        if kept := [name for name, old in names.items() if old]:
            lines["Chronic issues"] = (
                pen.word("[Continue home|On home|Continuing {his} usual] ") + f"{listed(kept)}."
            )
        if new := [name for name, old in names.items() if not old and name != "heparin"]:
            lines["Other orders"] = pen.word("[Remains on|Also on|Getting] ") + f"{listed(new)}."
    return lines


def access(pen: Pen) -> str:
    """The same peripheral line all stay, so that doctors and nurses agree."""
    dice = pen.p.fork("access", pen.a.arrival)
    return f"{dice.pick(18, 20, 20, 22)}g {dice.pick('left', 'right')} {dice.pick('forearm', 'hand', 'antecubital', 'wrist')}"


def checklist(pen: Pen) -> list[str]:
    guards = [
        d
        for d in facts.active(pen)
        if d.route == "SC" and facts.named(d).startswith(("heparin", "enoxaparin"))
    ]
    guarded = guards and {"clots", "anticoagulation"} <= pen.open
    return [
        f"Peripheral access: {access(pen)}",
        f"Prophylaxis: subcutaneous {facts.named(guards[0])}" if guarded else "",
        "Contact: {proxy}, ___" if "kin" in pen.allows else "",
        f"Dispo: {pen.say(DISPOSITION)}",
    ]
