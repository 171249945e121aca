"""When blood is drawn, and what each draw reports. A story's result arrives inside a whole panel."""

from bisect import bisect
from collections.abc import Container, Iterable
from datetime import datetime

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.background.effects import LASTING
from chartaudit.synthetic.background.panels import BETRAYED_BY, PANEL_OF, PANELS, ROUTINE, Sample
from chartaudit.synthetic.background.physiology import ANALYTES, STEADY, Body, within
from chartaudit.synthetic.measurements import flag, result
from chartaudit.synthetic.noise import luck
from chartaudit.synthetic.record import Record, Row, after
from chartaudit.synthetic.terms import Lab
from chartaudit.synthetic.vocabulary import labs as t

ON_ARRIVAL = {
    "chemistry": 1, "count": 1, "differential": 0.9, "minerals": 0.7, "clotting": 0.7, "liver": 0.55,
    "lactate": 0.35, "urine": 0.5, "lipase": 0.15, "troponin": 0.15,
}  # fmt: skip
EACH_MORNING = {
    "chemistry": 1, "count": 0.97, "minerals": 0.92, "differential": 0.25, "clotting": 0.3, "liver": 0.2,
    "thyroid": 0.03, "iron": 0.03, "urine": 0.04,
}  # fmt: skip
IN_THE_ICU = {"clotting": 0.7, "liver": 0.35, "gas": 0.45, "lactate": 0.35}
OFF_SCHEDULE = {"chemistry": 0.75, "minerals": 0.5, "count": 0.45, "clotting": 0.12}
"""Each with the chance that a draw includes it."""
REPEATED = ("liver", "clotting", "lactate", "gas", "ck")
"""An illness that calls for these has them each morning, and its other tests once."""
REMARKS = {
    t.GLUCOSE: (0.6, "If fasting, 70-100 normal, >125 provisional diabetes."),
    t.POTASSIUM: (0.05, t.NOT_HEMOLYZED), t.SODIUM: (0.02, "VERIFIED."), t.HEMOGLOBIN: (0.03, "VERIFIED."),
    t.CREATININE: (0.03, "VERIFIED."), t.PLATELETS: (0.03, "VERIFIED BY SMEAR."), t.INR: (0.04, "VERIFIED."),
    t.ANION_GAP: (0.1, "New reference range as of ___."), t.LACTATE: (0.05, "VERIFIED."),
}  # fmt: skip
ROUND = "round"
"""Among a draw's panels, it stands for whatever the story follows or set a level for."""
JOINS = 2
"""A routine draw joins one of the story's within this many hours, as it would on a ward."""
SETTLED = 48
"""A reserved analyte returns to routine draws this long after the story's last value, if that was normal."""


def add_draws(a: Admission, body: Body, modern: bool) -> None:
    """`modern` analysers report indices of hemolysis."""
    told = {time: {lab: _value(row) for lab, row in rows.items()} for time, rows in a.drawn.items()}
    lines = {lab: sorted(points) for lab, points in a.measured.items()}
    plan: dict[datetime, list[str]] = {time: [] for time in told}
    joinable = sorted(told, key=lambda time: (all(PANEL_OF.get(x) not in ROUTINE for x in told[time]), time))
    for hour, panels in _schedule(a, body):
        time = a.at(hour)
        if hour < a.end - 0.5 and not a.silent("labs", hour):
            time = next((near for near in joinable if abs(a.hour(near) - hour) < JOINS), time)
            plan.setdefault(time, []).extend(panels)
    for time, panels in sorted(plan.items()):
        _draw(a, body, time, panels, told.get(time, {}), lines, modern)


def _value(row: Row) -> float | str | None:
    value: float | str | None = row["value"] if row["valuenum"] is None else row["valuenum"]
    return value


def _schedule(a: Admission, body: Body) -> Iterable[tuple[float, list[str]]]:
    def panels(hour: float, chances: dict[str, float]) -> list[str]:
        time = a.at(hour)
        return [name for name, chance in chances.items() if luck(time, PANELS[name][0].itemid) < chance]

    called = [(one, name) for one in body.illnesses for name in one.effect.tests.split()]
    first = 0.3 + 0.6 * luck(a.arrival, 1)
    yield first, [ROUND, *panels(first, ON_ARRIVAL | {name: 1 for one, name in called if one.onset <= 0})]
    for day in range(int(a.end / 24) + 2):
        midnight = a.clock(day, 0)
        share = luck(a.at(midnight), 1)
        icu = bool(a.icu_at(midnight + 4))
        if (hour := midnight + (2.5 if icu else 4.5) + 3 * share) > 8:
            due = {
                name: 0.85 if name in REPEATED else 1
                for one, name in called
                if one.onset <= hour <= one.ends and (name in REPEATED or 0 < one.onset > hour - 24)
                if icu or name not in ("gas", "lactate")
            }
            yield hour, [ROUND, *panels(hour, EACH_MORNING | (IN_THE_ICU if icu else {}) | due)]
        hour = midnight + 11 + 12 * luck(a.at(midnight), 2)
        if hour > 6 and (icu or day == 1 or luck(a.at(midnight), 3) < 0.3):
            yield hour, panels(hour, OFF_SCHEDULE | ({"gas": 0.3} if a.icu_at(hour) else {})) or ["chemistry"]


def _draw(
    a: Admission,
    body: Body,
    time: datetime,
    planned: list[str],
    told: dict[Lab, float | str | None],
    lines: dict[Lab, list[tuple[float, float]]],
    modern: bool,
) -> None:
    hour = a.hour(time)
    quiet = [part for part, start, end in a.silences if start <= hour <= end]
    followed = [lab for lab, start, end in a.followed if start <= hour <= end]
    guided = {x: _on_line(body, x, line, time, hour, x in followed) for x, line in lines.items() if line}
    if t.INR in guided:
        guided.pop(t.PT, None)  # It follows from the INR.
    sample = Sample(body, time, hour, guided | told)
    unsafe = [lab for lab in lines if not _may_follow(body, lab, lines[lab], hour, lab in followed)]
    banned = [lab for lab in quiet if isinstance(lab, Lab)]
    withheld = _with_betrayers([*banned, *unsafe], told)
    # In a panel that is sent anyway, a normal value between two normal ones is safer than a hole.
    holes = _with_betrayers([*banned, *(x for x in unsafe if not _normal_around(x, lines[x], hour))], told)

    # Sooner than leave a hole in a panel, nobody sends it.
    wanted = [lab for lab in (*followed, *body.set_levels) if lab not in withheld]
    carrying = set(map(PANEL_OF.get, wanted))
    sent = [
        name
        for name in planned
        if name != ROUND
        if name in carrying
        or (withheld.isdisjoint(PANELS[name]) and (name in ROUTINE or not body.reserves(PANELS[name][0])))
    ]
    sent += [PANEL_OF[lab] for lab in told if lab in PANEL_OF and lab is not t.HEMOLYSIS_INDEX]
    daily = [lab for lab in wanted if lines.get(lab) or lab in body.set_levels] if ROUND in planned else []
    sent += [PANEL_OF[lab] for lab in daily if lab in PANEL_OF]
    tests = [*daily, *(lab for name in _with_companions(sent, body, time, modern) for lab in PANELS[name])]
    left, silenced = holes.union(told), "labs" in quiet
    values = {
        lab: sample.report(lab)
        for lab in tests
        if not (left and lab in left)
        if not ((silenced or lab.fluid == "Urine") and body.reserves(lab))
    }
    comments = {
        x: text for x, (odds, text) in REMARKS.items() if x in values and luck(time, -x.itemid) < odds
    }
    if t.POTASSIUM in values and t.POTASSIUM not in lines and luck(time, 5) < 0.07:
        _hemolyse(values, comments, t.POTASSIUM in body.reserved)
    elif t.POTASSIUM in told and t.HEMOLYSIS_INDEX in values:
        spoiled = a.drawn[time][t.POTASSIUM]["comments"] == t.HEMOLYZED
        values[t.HEMOLYSIS_INDEX] = 140 + 150 * luck(time, 6) if spoiled else values[t.HEMOLYSIS_INDEX]
    if (values or told) and not a.in_ed(time) and not a.silent("orders", hour):
        morning = 2 <= time.hour < 8
        a.order("Lab", None, max(a.admitted, hour - (0.2 + luck(time, 7)) * (8 if morning else 0.7)))
    _file(a, time, values, comments, late=not told and luck(time, 8) < 0.06)


def _with_betrayers(withheld: list[Lab], told: Container[Lab]) -> set[Lab]:
    return {other for lab in withheld if lab not in told for other in (lab, *BETRAYED_BY.get(lab, ()))}


def _normal_around(lab: Lab, points: list[tuple[float, float]], hour: float) -> bool:
    place = bisect(points, (hour, 0))
    return 0 < place < len(points) and not any(
        flag(points[n][1], lab.low, lab.high) for n in (place - 1, place)
    )


def _with_companions(sent: list[str], body: Body, time: datetime, modern: bool) -> list[str]:
    names = dict.fromkeys(name for name in sent if name != "differential" or "count" in sent)
    if "chemistry" in names and modern and "potassium" not in body.topics:
        names["indices"] = None
    if "chemistry" in names and luck(time, 9) < 0.5:
        names["minerals"] = None
    if "liver" in names and "liver" not in body.topics:
        names |= dict.fromkeys(name for name in ("albumin", "ldh") if luck(time, len(name)) < 0.5)
    return list(names)


def _hemolyse(values: dict[Lab, float | str], comments: dict[Lab, str], reserved: bool) -> None:
    raised = float(values[t.POTASSIUM]) + 0.9
    values[t.POTASSIUM] = within(raised, 3.5, 5 if reserved else 5.7)
    comments[t.POTASSIUM] = t.HEMOLYZED
    if t.HEMOLYSIS_INDEX in values:
        values[t.HEMOLYSIS_INDEX] = 37 * raised


def _may_follow(body: Body, lab: Lab, points: list[tuple[float, float]], hour: float, asked: bool) -> bool:
    if not points or any(abs(hour - told) < JOINS for told, _ in points):
        return False
    last, value = points[-1]
    return asked or not body.reserves(lab) or (hour > last + SETTLED and not flag(value, lab.low, lab.high))


def _on_line(
    body: Body, lab: Lab, points: list[tuple[float, float]], time: datetime, hour: float, asked: bool
) -> float:
    """Near the line through the story's values, and never worse than the worse of its two neighbours."""
    place = bisect(points, (hour, 0))
    (start, first), (end, last) = points[max(0, place - 1)], points[min(place, len(points) - 1)]
    level = first if start == end else first + (last - first) * (hour - start) / (end - start)
    if lab not in ANALYTES:
        return level
    low, high, norm = min(first, last), max(first, last), ANALYTES[lab]
    room = min(STEADY, 1.5 * norm.quick)
    if start == end and not asked and not body.reserves(lab):
        # Beyond the story's values, the patient's own course takes over.
        own = body.level(lab, hour, body.noise(time, 60))
        return level + (own - level) * min(0.85, abs(hour - start) / (600 if lab in LASTING else 96))
    if high - low < 2 * room * level:
        low *= 1 if lab.low is not None and low * (1 - room) < lab.low else 1 - room
        high *= 1 if lab.high is not None and high * (1 + room) > lab.high else 1 + room
        return low + (high - low) * luck(time, lab.itemid)
    return within(level * (1 + 1.5 * room * (2 * luck(time, lab.itemid) - 1)), low, high)


def _file(
    a: Admission, time: datetime, values: dict[Lab, float | str], comments: dict[Lab, str], late: bool
) -> None:
    rows = a.drawn.setdefault(time, {}) if values else {}
    tubes: dict[tuple[str, str], Row] = {}
    for lab, row in rows.items():
        # The story may have chosen when its result was stored, and whether it is linked.
        tubes[lab.fluid, lab.category] = {name: row[name] for name in (*a.tube(lab, time), "charttime")}
    for lab in values:
        if (kind := (lab.fluid, lab.category)) not in tubes:
            tubes[kind] = a.tube(lab, time) | {"charttime": time}
            if late and lab.category == "Chemistry":
                tubes[kind]["storetime"] = after(time, 2.5 + 4 * luck(time, 10))
    rows |= file_results(a.record, tubes, values, comments)


def file_results(
    record: Record,
    tubes: dict[tuple[str, str], Row],
    values: dict[Lab, float | str],
    comments: dict[Lab, str],
) -> dict[Lab, Row]:
    """There are so many that it bypasses `record.add`."""
    for tube in tubes.values():
        tube.update(subject_id=record.subject_id, comments=None)
    rows = {}
    for lab, value in values.items():
        row = rows[lab] = tubes[lab.fluid, lab.category] | result(lab, value)
        if lab.fluid == "Urine" and row["valuenum"] is None:
            # MIMIC-IV keeps such a word in the comment.
            row.update(value=None, comments=f"{row['value']}.")
    for lab, comment in comments.items():
        if lab in rows:
            rows[lab]["comments"] = comment
    record.terms.update(dict.fromkeys(values))
    record.tables["labevents"] += rows.values()
    return rows


def use_womens_ranges(record: Record) -> None:
    ranges = {lab.itemid: limits for lab, limits in t.WOMENS_RANGES.items()}
    for row in record.tables["labevents"]:
        if limits := ranges.get(row["itemid"]):
            row["ref_range_lower"], row["ref_range_upper"] = limits
            row["flag"] = flag(row.get("valuenum"), *limits)
