"""The chart's own rows, in words. Tables quote every row, but events on a reserved topic are not narrated."""

import re
from collections import Counter, defaultdict
from functools import cache, lru_cache

from chartaudit.synthetic.notes.abbreviations import formal
from chartaudit.synthetic.notes.pen import Pen, joined, part
from chartaudit.synthetic.prose import Passage, listed, lowered
from chartaudit.synthetic.record import Row
from chartaudit.synthetic.terms import DOSES_A_DAY, Condition, Drug, Lab
from chartaudit.synthetic.topics import topics_of
from chartaudit.synthetic.treatments import GIVEN
from chartaudit.synthetic.vocabulary import items, labs

PANELS = (
    {labs.WBC: "WBC", labs.RBC: "RBC", labs.HEMOGLOBIN: "Hgb", labs.HEMATOCRIT: "Hct", labs.MCV: "MCV",
     labs.PLATELETS: "Plt"},
    {labs.GLUCOSE: "Glucose", labs.BUN: "UreaN", labs.CREATININE: "Creat", labs.SODIUM: "Na",
     labs.POTASSIUM: "K", labs.CHLORIDE: "Cl", labs.BICARBONATE: "HCO3", labs.ANION_GAP: "AnGap"},
    {labs.CALCIUM: "Calcium", labs.PHOSPHATE: "Phos", labs.MAGNESIUM: "Mg"},
    {labs.PT: "PT", labs.PTT: "PTT", labs.INR: "INR"},
    {labs.ALT: "ALT", labs.AST: "AST", labs.ALKALINE_PHOSPHATASE: "AlkPhos", labs.BILIRUBIN: "TotBili"},
)  # fmt: skip
SHORT = {lab.itemid: name for panel in PANELS for lab, name in panel.items()}
WATCHED = {
    labs.SODIUM: "Sodium", labs.POTASSIUM: "Potassium", labs.MAGNESIUM: "Magnesium",
    labs.PHOSPHATE: "Phosphate", labs.CREATININE: "Creatinine", labs.WBC: "White count",
    labs.HEMOGLOBIN: "Hemoglobin", labs.PLATELETS: "Platelet count", labs.BICARBONATE: "Bicarbonate",
}  # fmt: skip
_PACKAGING = re.compile(r"\s*\(.*?\)|\s+[\d.]+%.*|\s+(?:HCl|Sodium|Fumarate|Proxetil)$")
MINOR_CODES = ("H", "J30", "M", "E55", "K21", "E78", "E03", "L", "N40", "G47")
_NOT_DRUGS = ("flush", "vaccine", "glucose gel", "glucagon", "chlorhexidine", "lidocaine jelly")
AS_A_NOUN = {"found down": "a collapse", "unresponsive": "unresponsiveness"}
PRESSORS = (items.NOREPINEPHRINE, items.VASOPRESSIN, items.PHENYLEPHRINE)
Results = dict[int, list[Row]]


@cache
def named(drug: Drug) -> str:
    name = _PACKAGING.sub("", drug.name).lower()
    name += " patch" * (drug.name.endswith("% Patch"))
    return re.sub(r"\bvitamin \w+", lambda m: f"vitamin {m[0][8:].upper()}", name).replace(" xl", " XL")


@cache
def notable(drug: Drug) -> bool:
    return not any(word in drug.name.lower() for word in _NOT_DRUGS)


@lru_cache(maxsize=2)
def results(pen: Pen, start: float) -> Results:
    """By item and in order of time, those that the laboratory had reported when the note was written."""
    found: Results = defaultdict(list)
    for _, draw in pen.a.results_between(start, pen.hour):
        for lab, row in draw.items():
            if (item := lab.itemid) in SHORT and row["value"] and row["storetime"] <= pen.time:
                found[item].append(row)
    return dict(found)


def lab_lines(found: Results, style: int, *, first: bool = False) -> list[str]:
    """A line for each panel, from its first or its last draw."""
    lines = []
    for panel in PANELS:
        series = [found[lab.itemid] for lab in panel if lab.itemid in found]
        if not series:
            continue
        ends = [rows[0 if first else -1] for rows in series]
        time = (min if first else max)(row["charttime"] for row in ends)
        cells = [
            _cell(row, None if first or len(rows) < 2 else rows[-2], style)
            for row, rows in zip(ends, series, strict=True)
            if row["charttime"] == time
        ]
        if style == 0:
            lines.append(f"___ {time:%I:%M}{'AM' if time.hour < 12 else 'PM'} BLOOD {' '.join(cells)}")
        else:
            lines.append(f"{time:%H:%M}  {', '.join(cells)}")
    return lines


def _cell(row: Row, before: Row | None, style: int) -> str:
    name, value = SHORT[row["itemid"]], row["value"]
    if style == 0:
        return f"{name}-{value}{'*' if row['flag'] else ''}"
    if before is None:
        return f"{name} {value}"
    return f"{name} {value} ({before['value']})" if style == 1 else f"{name} {before['value']} -> {value}"


def recent_labs(pen: Pen) -> list[str]:
    """The last day's results, with the ones before them."""
    since = pen.a.at(pen.hour - 20)
    found = {
        item: rows for item, rows in results(pen, pen.hour - 34).items() if rows[-1]["charttime"] > since
    }
    return lab_lines(found, pen.style)


def other_labs(pen: Pen, hours: float) -> list[str]:
    """The last result of each test outside the routine panels, on topics that are open."""
    found = {
        lab: row["value"]
        for _, draw in pen.a.results_between(pen.hour - hours, pen.hour)
        for lab, row in draw.items()
        if lab.itemid not in SHORT
        and lab.fluid == "Blood"
        and lab.category != "Hematology"
        and row["valuenum"] is not None
        if row["storetime"] <= pen.time
    }
    cells = [f"{lab.label} {value}" for lab, value in found.items() if len(lab.label) > 2 and pen.free(lab)]
    return ["; ".join(cells[:14])] if cells else []


def lab_course(pen: Pen) -> str:
    """How the results that were well out of range ran over the stay."""
    found, said = results(pen, 0), []
    for lab, name in WATCHED.items():
        rows = [row for row in found.get(lab.itemid, []) if row["valuenum"] is not None]
        if len(rows) > 2 and pen.free(lab) and _well_outside(lab, rows[0]["valuenum"]):
            first, last = rows[0]["value"], rows[-1]["value"]
            ends = f"[was {first} on arrival and {last} when last checked|went from {first} to {last}]"
            said.append(pen.word(f"{name} {ends}."))
    return " ".join(said[:3]) if "summary_claims" in pen.open else ""


def lab_remarks(pen: Pen, count: int) -> list[str]:
    """Sentences on the latest results that are out of range."""
    found = results(pen, pen.hour - 34)
    remarks: list[str] = []
    for lab, name in WATCHED.items():
        rows = found.get(lab.itemid, [])
        if rows and _well_outside(lab, rows[-1]["valuenum"]) and len(remarks) < count and pen.free(lab):
            remarks.append(pen.word(f"{name} {_movement(lab, rows)}."))
    return remarks


def _well_outside(lab: Lab, value: float | None) -> bool:
    if value is None or lab.low is None or lab.high is None:
        return False
    margin = (lab.high - lab.low) / 5
    return not lab.low - margin <= value <= lab.high + margin


def _movement(lab: Lab, rows: list[Row]) -> str:
    now, before = rows[-1], rows[-2] if len(rows) > 1 else None
    if not before or before["valuenum"] is None:
        side = "low" if lab.low is not None and now["valuenum"] < lab.low else "high"
        return f"[is|came back|was] {side} at {now['value']}"
    if now["value"] == before["value"]:
        return f"[unchanged at|still|holding at] {now['value']}"
    way = (
        "[up to|rose to|has climbed to]"
        if now["valuenum"] > before["valuenum"]
        else "[down to|fell to|lower at]"
    )
    return f"{way} {now['value']} from {before['value']}"


def vitals(pen: Pen, hour: float | None = None) -> str:
    """The wards' vital signs are in no table, so a story that reserved them gets none."""
    a, hour = pen.a, pen.hour if hour is None else hour
    if "vital_signs" not in pen.open or a.silent("vitals", hour):
        return ""
    return vitals_line(a.vitals_at(hour), pen.style)


def vitals_line(values: Row, style: int) -> str:
    shown = {name: f"{value:g}" for name, value in values.items() if isinstance(value, int | float)}
    if "sbp" in shown:
        shown["bp"] = f"{shown['sbp']}/{shown.get('dbp', '-')}"
    names = (("T", "HR", "BP", "RR", "SpO2"), ("Temp", "P", "BP", "R", "O2 sat"))[style % 2]
    keys = ("temperature", "heartrate", "bp", "resprate", "o2sat")
    cells = [f"{name} {shown[key]}" for name, key in zip(names, keys, strict=True) if key in shown]
    return (", " if style else " ").join(cells)


@lru_cache(maxsize=1)
def active(pen: Pen) -> list[Drug]:
    return sorted({drug: None for drug in pen.a.active_drugs(pen.hour) if notable(drug)}, key=named)


def drug_list(pen: Pen) -> str:
    """The standing orders, as the order system prints them."""
    drugs = [drug for drug in active(pen) if drug.frequency != "ONCE"]
    needed = dict.fromkeys(named(drug) for drug in drugs if "PRN" in drug.frequency)
    lines = [f"- {drug.sig}" for drug in drugs if "PRN" not in drug.frequency]
    return formal(part("Active orders", *lines, f"PRN: {', '.join(needed)}" if needed else ""))


def doses(pen: Pen, hours: float) -> list[str]:
    """Sentences on the doses that were out of the routine: single, as needed, held or refused."""
    extra: Counter[Drug] = Counter()
    missed: dict[str, str] = {}
    for hour, drug, event in pen.a.given_between(pen.hour - hours, pen.hour):
        if (event in GIVEN and drug.frequency in DOSES_A_DAY) or not notable(drug) or not pen.free(drug):
            continue
        if event in GIVEN and drug.route != "IV DRIP":
            extra[drug] += 1
        elif event.startswith(("Not Given", "Hold", "Refused")) and "medication_lists" in pen.open:
            missed[named(drug)] = f"{pen.a.at(hour):%H:%M}"
    if not (missed or extra):
        return []
    dice = pen.dice("doses")
    said = [
        dice.word(f"[The {clock} {name} was not given|Did not get {name} at {clock}|No {name} at {clock}].")
        for name, clock in list(missed.items())[:2]
    ]
    if taken := [f"{named(d)} {d.dose:g} {d.unit} x{n}" for d, n in list(extra.items())[:4]]:
        said.append(dice.word("[Received|Got|Was given|Had] ") + f"{listed(taken)}.")
    return said


def drug_changes(pen: Pen, hours: float) -> list[str]:
    a, said = pen.a, []
    if pen.hour - hours < a.admitted + 3 or "medication_lists" not in pen.open:
        return []
    before, now = (
        dict.fromkeys(named(d) for d in a.active_drugs(hour) if d.frequency in DOSES_A_DAY and pen.free(d))
        for hour in (pen.hour - hours, pen.hour)
    )
    if new := [name for name in now if name not in before]:
        said.append(pen.word("[Started|New order for|Now on] ") + f"{listed(new)}.")
    if ended := [name for name in before if name not in now]:
        said.append(pen.word("[Now off|No longer on|Order ended for] ") + f"{listed(ended)}.")
    return said


def studies(pen: Pen, hours: float) -> list[str]:
    """Imaging that was done, with the impression if it was reported and decides nothing."""
    said = []
    for report in pen.a.reports:
        if pen.a.at(pen.hour - hours) < report.row["charttime"] <= pen.time and pen.free(report.exam):
            read = report.row["storetime"] <= pen.time and not report.role
            words = (
                report.impression.replace("**", "") if read else pen.word("[Done|Completed], see the report.")
            )
            said.append(f"{report.exam.name}: {words}")
    return said


def moves(pen: Pen, hours: float) -> list[str]:
    said = []
    for stay in pen.a.icu_stays:
        for hour, words in (
            (stay.start, "[Came to|Arrived in|Brought to] the ICU"),
            (stay.end, "[Called out of|Transferred out of|Left] the ICU"),
        ):
            if pen.hour - hours < hour <= pen.hour and hour < pen.a.end:
                said.append(pen.word(f"{words} at {pen.a.at(hour):%H:%M}."))
    return said


def support(pen: Pen) -> list[str]:
    """The ventilator and the pressors that are running."""
    if "life_support" not in pen.open or not pen.a.icu_at(pen.hour):
        return []
    tables = pen.a.record.tables
    rows = (*tables["procedureevents"], *tables["inputevents"])
    running = {row["itemid"] for row in rows if row["starttime"] <= pen.time < row["endtime"]}
    on = ["the ventilator"] * (items.INVASIVE_VENTILATION.itemid in running)
    on += [item.label.lower() for item in PRESSORS if item.itemid in running]
    return [pen.word("[Currently on|This morning on|Supported with] ") + f"{listed(on)}."] if on else []


def one_liner(pen: Pen, verb: str = "[admitted with|here with|who came in with|who presented with]") -> str:
    past = {passage.text for passage in pen.a.passages["pmh"] if not passage.role}
    known = [one for one in pen.a.billed if one.name in past and one.icd10[0] != "Z" and pen.free(one)]
    known.sort(key=lambda one: one.icd10.startswith(MINOR_CODES) + pen.p.roll("history", one.name))
    history = listed([lowered(one.name).replace(",", "") for one in known[: 3 + pen.style % 2]])
    verb = verb if "unplanned" in pen.allows else "[admitted as planned for|here for]"
    return joined(
        pen.word("___ [year old|y/o|year-old] {man}"),
        history and pen.word("[with|with a history of|with known|with a background of] ") + f"{history},",
        f"{pen.word(verb)} {complaint(pen)}.",
    )


def diagnosis(pen: Pen) -> Condition | None:
    """The principal one, where the summary gives it and it decides nothing."""
    a = pen.a
    principal, role = next(iter(a.billed.items()))
    stated = Passage(principal.name) in a.passages["diagnosis"] and "summary_claims" in pen.open
    return principal if stated and not role and pen.free(principal) and pen.has((principal.icd10,)) else None


def assessment(pen: Pen) -> str:
    found = diagnosis(pen)
    if not found or lowered(found.name) == complaint(pen):
        return one_liner(pen)
    verb = (
        "[Working diagnosis is|The picture is of|Being managed as]"
        if pen.hour < pen.a.end
        else "Found to have"
    )
    return f"{one_liner(pen)} {pen.word(verb)} {lowered(found.name)}."


def following(pen: Pen, condition: Condition) -> str:
    """The results and the drugs that share a topic with an illness."""
    topics, found = topics_of(condition), results(pen, pen.hour - 34)
    said = [
        pen.word(f"{name} {_movement(lab, found[lab.itemid])}.")
        for lab, name in WATCHED.items()
        if topics & topics_of(lab) and len(found.get(lab.itemid, ())) > 1 and pen.free(lab)
        if found[lab.itemid][-1]["valuenum"] is not None
    ]
    drugs = [d for d in active(pen) if topics & topics_of(d) and d.frequency in DOSES_A_DAY and pen.free(d)]
    if sigs := [f"{named(d)} {d.dose:g} {d.unit} {d.frequency.lower()}" for d in drugs]:
        said.append(pen.word("[On|Current treatment is|Getting] ") + f"{listed(sigs)}.")
    return " ".join(said)


def complaint(pen: Pen) -> str:
    return listed([AS_A_NOUN.get(one, one) for one in lowered(pen.a.complaint).split(", ")])


def allergies(pen: Pen) -> str:
    """An allergy can excuse an antibiotic or a cardiac drug, and is then left to the summary."""
    told = pen.a.passages["allergies"]
    if not {"infection", "heart_failure"} <= pen.open or any(passage.role for passage in told):
        return ""
    return "Allergies: " + (" / ".join(passage.plain for passage in told) or "no known drug allergies")
