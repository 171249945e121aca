"""A small extract in the style of Epic's Clarity, for the tutorial. Everyone in it is invented.

It has what real extracts have: text ids, local lab codes and words, a lab in SI units, and notes in lines.
"""

import csv
import io
from collections import defaultdict
from datetime import datetime, timedelta

HEADERS = {
    "PATIENT": "PAT_ID PAT_NAME BIRTH_DATE SEX DEATH_DATE ADD_LINE_1 HOME_PHONE",
    "PAT_ENC_HSP": "PAT_ENC_CSN_ID PAT_ID HOSP_ADMSN_TIME HOSP_DISCH_TIME HOSP_ADMSN_TYPE DISCH_DISP",
    "F_ED_ENCOUNTERS": "ED_EPISODE_ID PAT_ENC_CSN_ID PAT_ID ADT_ARRIVAL_DTTM ED_DEPARTURE_DTTM",
    "ORDER_RESULTS": "PAT_ID COMPONENT_ID COMPONENT_NAME SPECIMN_TAKEN_TIME ORD_VALUE REFERENCE_UNIT",
    "ORDER_MED": "ORDER_MED_ID PAT_ID PAT_ENC_CSN_ID MEDICATION_NAME ORDER_START_TIME ORDER_END_TIME ROUTE",
    "MAR_ADMIN_INFO": "ORDER_MED_ID PAT_ID MEDICATION_NAME TAKEN_TIME MAR_ACTION SIG DOSE_UNIT ROUTE",
    "HSP_ACCT_DX_LIST": "PAT_ENC_CSN_ID LINE REF_BILL_CODE DX_NAME",
    "HSP_ACCT_PX_LIST": "PAT_ENC_CSN_ID LINE PROC_DATE REF_BILL_CODE PROCEDURE_NAME",
    "HNO_NOTE_TEXT": "NOTE_ID LINE PAT_ID PAT_ENC_CSN_ID IP_NOTE_TYPE NOTE_TIME AUTHOR_TYPE NOTE_TEXT",
    "CLINIC_MEASUREMENTS": "PAT_ID CONTACT_DATE RESULT_NAME RESULT_VALUE",
}
LABEL = (
    "This extract is synthetic: chartaudit invented every patient in it, and it holds no data of Epic's.\n"
)
EACH = 4
CREATININES = {"yes": (80, 150, 190), "no": (80, 84, 82), "lack_of_data": (88,)}
"""In umol/L, at each admission, by the verdict of renal-trajectory that they lead to."""
NEEDLE_MINUTES = {"yes": 38, "no": 95}
"""From the door, by the verdict of stroke-time-targets."""


def example_extract() -> dict[str, str]:
    """Its files, by name."""
    extract = _Extract()
    for _ in range(EACH):
        for levels in CREATININES.values():
            extract.kidney_patient(levels)
        for minutes in NEEDLE_MINUTES.values():
            extract.stroke_patient(minutes)
    files = {"SYNTHETIC.md": LABEL}
    for table, header in HEADERS.items():
        csv.writer(text := io.StringIO()).writerows([header.split(), *extract.rows[table]])
        files[f"{table}.csv"] = text.getvalue()
    return files


class _Extract:
    """Each method adds to the latest patient, or to their latest admission."""

    def __init__(self) -> None:
        self.rows = defaultdict[str, list[list[object]]](list)
        self.number, self.patient, self.visit, self.began = 0, "", "", datetime.min

    def kidney_patient(self, levels: tuple[int, ...]) -> None:
        self._register()
        for position, level in enumerate(levels):
            self._admit(position * 200, "J18.9", "Pneumonia, unspecified organism")
            self._labs(level + self.number % 5)
            self._dose("ceftriaxone", 3, "1", "g", "Intravenous")
            self._note("Progress Notes", 26, "Less short of breath today.", "Continue ceftriaxone.")
            self._note("Discharge Summary", 71, "Admitted with pneumonia.", "Improved, and went home.")
            self._add("CLINIC_MEASUREMENTS", self.patient, self._at(400).date(), "Weight (Lbs)", 170)

    def stroke_patient(self, minutes: int) -> None:
        self._register()
        self._admit(0, "I63.9", "Cerebral infarction, unspecified")
        self._labs(75)
        needle = (minutes + self.number % 7) / 60 - 2
        self._dose("tenecteplase", needle, "19", "mg", "Intravenous")
        self._dose("aspirin", 8, "81", "mg", "Oral", "Held")
        self._dose("aspirin", 30, "81", "mg", "Oral")
        self._add("HSP_ACCT_PX_LIST", self.visit, 1, self.began.date(), "3E03317", "Thrombolytic, by vein")
        self._note("Imaging", -1.7, "CT HEAD AND CT ANGIOGRAM", "No hemorrhage. No large vessel occlusion.")
        self._note("Progress Notes", 26, "The right arm is stronger today.", "Start aspirin.")
        self._note(
            "Discharge Summary",
            71,
            f"Sudden weakness of the right arm and leg began at {self._at(-3):%H:%M}, with an NIHSS of 7.",
            "Tenecteplase was given in the emergency department. Strength returned over three days.",
        )

    def _register(self) -> None:
        self.number += 1
        self.patient = f"Z{self.number:06}"
        born, sex = f"{1940 + self.number}-05-14", ("Female", "Male")[self.number % 2]
        name, phone = f"SYNTHETIC,PATIENT {self.number}", f"555-01{self.number:02}"
        self._add("PATIENT", self.patient, name, born, sex, "NULL", "1 Invented Street", phone)

    def _admit(self, day: int, code: str, title: str) -> None:
        self.began = datetime(2022, 1, 10, 11) + timedelta(days=day + 3 * self.number)
        self.visit = self._id("PAT_ENC_HSP", "00")
        self._add("PAT_ENC_HSP", self.visit, self.patient, self.began, self._at(72), "Emergency", "Home")
        emergency = self._id("F_ED_ENCOUNTERS", "ED-")
        self._add("F_ED_ENCOUNTERS", emergency, self.visit, self.patient, self._at(-2), self._at(1))
        self._add("HSP_ACCT_DX_LIST", self.visit, 1, code, title)

    def _labs(self, creatinine: int) -> None:
        for hour, above in ((2, 9), (20, 0), (44, 4)):
            for code, name, value, unit in (
                ("1526296", "CREATININE", creatinine + above, "umol/L"),
                ("1534081", "POTASSIUM", 4 + above / 10, "mmol/L"),
            ):
                self._add("ORDER_RESULTS", self.patient, code, name, self._at(hour), value, unit)

    def _dose(
        self, drug: str, hour: float, amount: str, unit: str, route: str, action: str = "Given"
    ) -> None:
        order = self._id("ORDER_MED", "M")
        self._add(
            "ORDER_MED", order, self.patient, self.visit, drug, self._at(hour), self._at(hour + 1), route
        )
        self._add("MAR_ADMIN_INFO", order, self.patient, drug, self._at(hour), action, amount, unit, route)

    def _note(self, kind: str, hour: float, *lines: str) -> None:
        note = self._id("HNO_NOTE_TEXT", "N")
        for line, text in enumerate((f"{sentence}\n" for sentence in lines), 1):
            self._add(
                "HNO_NOTE_TEXT", note, line, self.patient, self.visit, kind, self._at(hour), "Physician", text
            )

    def _at(self, hour: float) -> datetime:
        return self.began + timedelta(minutes=round(60 * hour))

    def _id(self, table: str, start: str) -> str:
        return f"{start}{7001 + len(self.rows[table])}"

    def _add(self, table: str, *cells: object) -> None:
        self.rows[table].append(list(cells))
