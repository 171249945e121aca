"""Which notes a stay has, which passages go into each, and filing them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from chartaudit.synthetic.admission import Admission, Entry, Kind
from chartaudit.synthetic.noise import luck
from chartaudit.synthetic.notes import doctors, ward
from chartaudit.synthetic.notes.abbreviations import abbreviated
from chartaudit.synthetic.notes.asides import add_asides
from chartaudit.synthetic.notes.pen import Pen
from chartaudit.synthetic.notes.radiology import report_text
from chartaudit.synthetic.notes.summary import summary_text
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.prose import untag
from chartaudit.synthetic.record import PlantedRow, Row, after

# The note's type, its author, how it is written, and how many hours a passage may wait for one that is due.
KINDS: dict[Kind, tuple[str, str, Callable[[Pen], str], float]] = {
    "ed": ("Emergency department note", "Emergency physician", doctors.emergency, 48),
    "admission": ("Admission note", "Resident", doctors.admission, 48),
    "progress": ("Progress note", "Resident", doctors.progress, 36),
    "nursing": ("Nursing note", "Nurse", ward.nursing, 12),
    "consult": ("Consult note", "Consultant", doctors.consult, 1),
    "procedure": ("Procedure note", "Proceduralist", doctors.procedure, 1),
    "addendum": ("Addendum", "Resident", doctors.addendum, 0.2),
    "pharmacy": ("Pharmacy note", "Pharmacist", ward.pharmacy, 6),
    "social work": ("Social work note", "Social worker", ward.social_work, 6),
    "therapy": ("Therapy note", "Therapist", ward.therapy, 6),
}
DAILY_NOTES = 5
"""After this many days a stay keeps only every third progress note, and those that a passage asks for."""
NURSING_HOURS = 48
"""Every shift has its note for this long from arrival, and few after."""
WORK_STARTS = 8
RECENT_DAYS = 400
"""An admission further back than this has only its summary, unless a passage asks for more."""


@dataclass
class Due:
    kind: Kind
    hour: float
    kept: bool = True
    """Whether it is written even if no passage falls to it."""
    told: list[Entry] = field(default_factory=list)


def write_notes(p: Patient) -> dict[int, Row]:
    """Write every note of the chart, and return the discharge summaries by hadm_id."""
    # Only half of the charts offer it, so that accuracy with and without can be compared.
    short = "abbreviations" in p.complications or (
        p.roll("shorthand") < 0.5 and p.complicates("abbreviations")
    )
    summaries = {}
    for a in p.admissions:
        for report in a.reports:
            _file(p, "radiology", report.row, report_text(p, a, report), short=False)
        if a.has_summary:
            row = summaries[a.hadm_id] = a.row(
                "discharge", note_id=p.record.draft_id("discharge"), note_type="DS",
                charttime=a.dischtime.replace(hour=0, minute=0),
                storetime=after(a.dischtime, 1 + 39 * p.roll("signed", a.arrival)),
            )  # fmt: skip
            _file(p, "discharge", row, summary_text(Pen(p, a, "summary", a.end)), short=short)
        if a.has_notes:
            add_asides(p, a)
            for due in _schedule(p, a):
                note_type, author, write, _ = KINDS[due.kind]
                row = a.row("notes", note_type=note_type, author_role=author, charttime=a.at(due.hour))
                _file(p, "notes", row, write(Pen(p, a, due.kind, due.hour, due.told)), short=short)
    for number, row in enumerate(sorted(p.record.tables["notes"], key=lambda row: row["charttime"]), 1):
        row["note_id"] = f"{p.record.subject_id}-N-{number}"
    return summaries


def _file(p: Patient, table: str, row: Row, text: str, *, short: bool) -> None:
    row["text"], quotes = _final(p.life.fill(text), short, table != "notes")
    p.record.marks += [PlantedRow(table, row, role, quote) for role, quote in quotes]


@lru_cache(maxsize=200)
def _final(text: str, short: bool, wrapped: bool) -> tuple[str, list[tuple[str, str]]]:
    """Most of a sibling's notes were written just before."""
    return untag(abbreviated(text, active=short), wrapped=wrapped)


def _routine(p: Patient, a: Admission) -> list[Due]:
    """The notes that would be written whatever the story. Other admissions keep few of theirs."""
    dice, index = p.fork("schedule", a.arrival), a is p.index
    recent = dice.chance(0.4) and (p.index.arrival - a.arrival).days < RECENT_DAYS
    notes = [Due("admission", min(a.end, a.admitted + dice.between(0.7, 2.5, 2)), index or recent)]
    if a.ed_stay_id:
        notes.append(Due("ed", a.admitted * dice.between(0.9, 0.99, 2), index))
    for day, hour in enumerate(a.rounds):
        notes.append(Due("progress", hour, index and (day < DAILY_NOTES or day % 3 == 1)))
    for shift in range(int(a.end / 12) + 4):
        hour, kept = a.clock(0, 12 * shift + dice.between(6.1, 6.9, 2)), dice.chance(0.1)
        if a.admitted + 2 < hour < a.end:
            notes.append(Due("nursing", hour, index and (kept or hour < NURSING_HOURS)))
    allied: dict[Kind, set[str]] = {
        "pharmacy": set(),
        "therapy": {"walks"},
        "social work": {"kin", "opioids"},
    }
    for kind, needs in allied.items():
        if index and a.rounds:
            dice = p.fork("schedule", kind)
            hour, wanted = min(a.end, dice.pick(*a.rounds) + dice.between(1, 4, 2)), dice.chance(0.5)
            if wanted and needs <= Pen(p, a, kind, hour).allows:
                notes.append(Due(kind, hour))
    return notes


def _schedule(p: Patient, a: Admission) -> list[Due]:
    notes = sorted(_routine(p, a), key=lambda due: due.hour)
    for entry in sorted(a.entries, key=lambda entry: entry.hour):
        if entry.until is None:
            due = _next(a, notes, entry)
            due.told.append(entry)
            # The other problems' day-by-day lines are not worth a note that would not be kept.
            due.kept |= bool(entry.passage.role) or not (
                entry.kind == "progress" and entry.title and entry.hour in a.rounds
            )
    for entry in a.entries:
        if entry.until is not None:
            _copy_forward(a, notes, entry, entry.until)
    return [due for due in notes if due.kept]


def _next(a: Admission, notes: list[Due], entry: Entry) -> Due:
    wait = KINDS[entry.kind][3]
    fitting = [due for due in notes if due.kind == entry.kind and -0.02 < due.hour - entry.hour <= wait]
    for due in sorted(fitting, key=lambda due: due.hour):
        other = due.told[0] if due.told else None
        subject = entry.kind != "procedure" or not other or other.title == entry.title
        if subject and (not other or other.service == entry.service):
            return due
    notes.append(Due(entry.kind, min(a.end, _written(a, entry, wait))))
    return notes[-1]


def _written(a: Admission, entry: Entry, wait: float) -> float:
    """Allied staff write in working hours, if the passage may wait until then."""
    time, soon = a.at(entry.hour), entry.hour + min(wait, 0.5)
    until_work = WORK_STARTS - time.hour - time.minute / 60
    if entry.kind in ("pharmacy", "social work", "therapy") and 0 < until_work <= wait:
        morning = entry.hour + min(wait, until_work + 2 * luck(time))
        return morning if morning < a.end else soon
    return soon


def _copy_forward(a: Admission, notes: list[Due], entry: Entry, until: float) -> None:
    period = [due for due in notes if due.kind == "progress" and entry.hour - 0.02 < due.hour <= until]
    if entry.passage.role:
        period = sorted(period, key=lambda due: due.hour) or [_next(a, notes, entry)]
        period[0].kept = True
    for due in period:
        due.told.append(entry)
