"""A study's tables written as a FHIR R4 bulk export, with LOINC codes, SI units and times in UTC.

An item with no LOINC code, and an event of a dose that no status stands for, are written as MIMIC-IV on FHIR
writes them. FHIR has no usual place for a DRG, or for the weight by which an infusion was dosed.
"""

import base64
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

import orjson
import pyarrow.parquet
from isal import igzip

from chartaudit.chart.vocabulary import ITEMS
from chartaudit.chart.vocabulary.units import conversion, from_chart, si_unit
from chartaudit.sources.source import table_file

Json = dict[str, Any]
TIMEZONE = "Etc/GMT+5"
"""A zone with no summer time, since invented times fall in the hour that spring skips."""
OFFSET = datetime.fromisoformat("2000-01-01T00:00-05:00").tzinfo
HL7, MIMIC = "http://terminology.hl7.org/CodeSystem/", "http://mimic.mit.edu/fhir/mimic/CodeSystem/mimic-"
LOINC = "http://loinc.org"
DIAGNOSES = {9: "http://hl7.org/fhir/sid/icd-9-cm", 10: "http://hl7.org/fhir/sid/icd-10-cm"}
PROCEDURES = {9: "urn:oid:2.16.840.1.113883.6.104", 10: "http://www.cms.gov/Medicare/Coding/ICD10"}
PRIORITIES = {"ELECTIVE": "EL", "SURGICAL SAME DAY ADMISSION": "EL", "URGENT": "UR"}
DOSES = {"Administered": "completed", "Not Given": "not-done", "Started": "in-progress", "Stopped": "stopped"}
VITALS = {
    "temperature": "8310-5", "heartrate": "8867-4", "resprate": "9279-1", "o2sat": "59408-5", "sbp": "8480-6",
    "dbp": "8462-4", "rhythm": "8884-9", "pain": "72514-3", "acuity": "56839-4", "chiefcomplaint": "8661-1",
}  # fmt: skip


def write_fhir(cache: Path, folder: Path) -> int:
    """A gzipped file for each type of resource. Returns how many resources there are."""
    folder.mkdir(parents=True, exist_ok=True)
    count, files, tables = 0, dict[str, Any](), _Tables(cache)
    with ExitStack() as stack:
        for write in (_patients, _encounters, _codes, _labs, _bedside, _cultures, _drugs, _orders, _notes):
            for resource in write(tables):
                if (kind := resource["resourceType"]) not in files:
                    files[kind] = stack.enter_context(igzip.open(folder / f"{kind}.ndjson.gz", "wb", 1))
                resource.setdefault("id", f"r{count}")
                files[kind].write(orjson.dumps(_pruned(resource), option=orjson.OPT_APPEND_NEWLINE))
                count += 1
    return count


class _Tables:
    def __init__(self, cache: Path) -> None:
        self.cache = cache

    def rows(self, table: str) -> Iterator[Json]:
        for batch in pyarrow.parquet.ParquetFile(table_file(self.cache, table)).iter_batches(10_000):
            yield from batch.to_pylist()

    def by(self, table: str, key: str) -> defaultdict[Any, list[Json]]:
        groups = defaultdict[Any, list[Json]](list)
        for row in self.rows(table):
            groups[row[key]].append(row)
        return groups


def _pruned(value: Any) -> Any:
    """FHIR allows no null, and nothing empty."""
    if isinstance(value, dict):
        return {key: kept for key, one in value.items() if (kept := _pruned(one)) is not None} or None
    if isinstance(value, list):
        return [kept for one in value if (kept := _pruned(one)) is not None] or None
    if isinstance(value, datetime):
        return value.replace(tzinfo=OFFSET).astimezone(UTC).isoformat()
    return value.isoformat() if isinstance(value, date) else value


def _coded(system: str, code: object, label: str | None = None) -> Json:
    return {"coding": [{"system": system, "code": str(code), "display": label}]}


def _to(kind: str, name: object) -> Json | None:
    return None if name is None else {"reference": f"{kind}/{name}"}


def _about(kind: str, row: Json, status: str | None, link: str = "encounter", **more: Any) -> Json:
    visit = _to("Encounter", row.get("stay_id") or row.get("hadm_id"))
    return {
        "resourceType": kind,
        "status": status,
        "subject": _to("Patient", row["subject_id"]),
        link: visit,
    } | more


def _quantity(value: Any, unit: str | None) -> Json | None:
    is_number = re.fullmatch(r"-?\d*\.?\d+(e-?\d+)?", str(value))
    return {"value": float(value), "unit": unit} if is_number else None


def _patients(tables: _Tables) -> Iterator[Json]:
    deaths = {row["subject_id"]: row["deathtime"] for row in tables.rows("admissions") if row["deathtime"]}
    for row in tables.rows("patients"):
        yield {
            "resourceType": "Patient",
            "id": str(row["subject_id"]),
            "gender": {"F": "female", "M": "male"}[row["gender"]],
            "birthDate": date(row["anchor_year"] - row["anchor_age"], 1, 1),
            "deceasedDateTime": deaths.get(row["subject_id"], row["dod"]),
        }


def _encounter(row: Json, name: object, kind: str, start: Any, end: Any, **more: Any) -> Json:
    within = None if name == row["hadm_id"] else _to("Encounter", row["hadm_id"])
    own = {"id": str(name), "class": {"system": f"{HL7}v3-ActCode", "code": kind}, "partOf": within}
    return _about("Encounter", row, "finished", "partOf", period={"start": start, "end": end}) | own | more


def _encounters(tables: _Tables) -> Iterator[Json]:
    moves, codes = tables.by("transfers", "hadm_id"), tables.by("diagnoses_icd", "hadm_id")
    units: dict[str, int] = {}

    def place(unit: str, start: Any = None, end: Any = None) -> Json:
        return {
            "location": _to("Location", units.setdefault(unit, len(units))),
            "period": {"start": start, "end": end},
        }

    for row in tables.rows("admissions"):
        stay, kind = row["hadm_id"], row["admission_type"]
        yield _encounter(
            row, stay, "OBSENC" if "OBSERVATION" in kind else "IMP", row["admittime"], row["dischtime"],
            priority=_coded(f"{HL7}v3-ActPriority", PRIORITIES.get(kind, "EM")),
            hospitalization={
                "admitSource": {"text": row["admission_location"]},
                "dischargeDisposition": {"text": row["discharge_location"]},
            },
            location=[place(m["careunit"], m["intime"], m["outtime"]) for m in moves[stay] if m["careunit"]],
            diagnosis=[
                {"condition": _to("Condition", f"{stay}-{n}"), "rank": code["seq_num"]}
                for n, code in enumerate(codes[stay])
            ],
        )  # fmt: skip
    for number, row in enumerate(tables.rows("services")):
        service = {"text": row["curr_service"]}
        yield _encounter(row, f"service-{number}", "IMP", row["transfertime"], None, serviceType=service)
    for row in tables.rows("icustays"):
        ward, kind = [place(row["first_careunit"])], [{"text": "Intensive care"}]
        yield _encounter(
            row, row["stay_id"], "ACUTE", row["intime"], row["outtime"], location=ward, type=kind
        )
    for row in tables.rows("edstays"):
        ends = {
            "admitSource": {"text": row["arrival_transport"]},
            "dischargeDisposition": {"text": row["disposition"]},
        }
        yield _encounter(row, row["stay_id"], "EMER", row["intime"], row["outtime"], hospitalization=ends)
    for unit, number in units.items():
        yield {"resourceType": "Location", "id": str(number), "name": unit}


def _codes(tables: _Tables) -> Iterator[Json]:
    def coded(systems: dict[int, str], titles: dict[Any, list[Json]], row: Json) -> Json:
        title = row.get("icd_title") or next((one["long_title"] for one in titles[row["icd_code"]]), None)
        return _coded(systems[row["icd_version"]], row["icd_code"], title)

    titles = tables.by("d_icd_diagnoses", "icd_code")
    for stay, rows in tables.by("diagnoses_icd", "hadm_id").items():
        for n, row in enumerate(rows):
            yield _about("Condition", row, None, id=f"{stay}-{n}", code=coded(DIAGNOSES, titles, row))
    for row in tables.rows("diagnosis"):
        yield _about("Condition", row, None, code=coded(DIAGNOSES, titles, row))
    titles = tables.by("d_icd_procedures", "icd_code")
    for row in tables.rows("procedures_icd"):
        code = coded(PROCEDURES, titles, row)
        yield _about("Procedure", row, "completed", code=code, performedDateTime=row["chartdate"])


def _observation(row: Json, category: str, time: Any, **more: Any) -> Json:
    kind = [_coded(f"{HL7}observation-category", category)]
    return _about("Observation", row, "final", category=kind, effectiveDateTime=time) | more


def _result(row: Json, label: str, system: str) -> Json:
    item, number, unit = ITEMS.get(row["itemid"]), row["valuenum"], row["valueuom"]
    loinc = next((code[6:] for code in item.codes if code.startswith("loinc:")), None) if item else None
    if item and loinc and number is not None and (si := si_unit(item)) and conversion(item, si):
        number, unit = from_chart(item, number, si), si
    # A coded answer, such as a sedation score, has both words and a number.
    in_words = number is None or (row["value"] not in (None, "___") and not _quantity(row["value"], None))
    return {
        "code": _coded(LOINC, loinc, label) if loinc else _coded(f"{MIMIC}{system}", row["itemid"], label),
        "issued": row["storetime"],
        "valueString": row["value"] if in_words else None,
        "valueQuantity": None if in_words else _quantity(number, unit),
    }


def _labs(tables: _Tables) -> Iterator[Json]:
    items, specimens = tables.by("d_labitems", "itemid"), set()
    for row in tables.rows("labevents"):
        [item] = items[row["itemid"]]
        if row["specimen_id"] not in specimens:
            specimens.add(row["specimen_id"])
            yield {"resourceType": "Specimen", "id": str(row["specimen_id"]), "type": {"text": item["fluid"]}}
        yield _observation(
            row, "laboratory", row["charttime"], **_result(row, item["label"], "d-labitems"),
            specimen=_to("Specimen", row["specimen_id"]), note=[{"text": row["comments"]}],
            interpretation=[row["flag"] and _coded(f"{HL7}v3-ObservationInterpretation", "A")],
        )  # fmt: skip


def _bedside(tables: _Tables) -> Iterator[Json]:
    items = {row["itemid"]: row["label"] for row in tables.rows("d_items")}
    for row in tables.rows("chartevents"):
        yield _observation(
            row, "vital-signs", row["charttime"], **_result(row, items[row["itemid"]], "d-items")
        )
    for row in tables.rows("outputevents"):
        result = _result(row | {"valuenum": row["value"]}, items[row["itemid"]], "d-items")
        yield _observation(row, "Output", row["charttime"], **result)
    for row in tables.rows("procedureevents"):
        code = _coded(f"{MIMIC}d-items", row["itemid"], items[row["itemid"]])
        period = {"start": row["starttime"], "end": row["endtime"]}
        yield _about("Procedure", row, "completed", code=code, performedPeriod=period)
    for row in tables.rows("omr"):
        result = {"code": {"text": row["result_name"]}, "valueString": row["result_value"]}
        if row["result_name"] == "Weight (Lbs)":
            kilograms = _quantity(round(float(row["result_value"]) * 0.45359237, 3), "kg")
            result = {"code": _coded(LOINC, "29463-7", "Body weight"), "valueQuantity": kilograms}
        yield _observation(row, "vital-signs", row["chartdate"], **result)
    stays = tables.by("edstays", "stay_id")
    for row in tables.rows("triage"):
        name, code = f"triage-{row['stay_id']}", _coded("http://snomed.info/sct", "225390008", "Triage")
        yield _about("Procedure", row, "completed", id=name, code=code)
        yield _vitals(row, stays[row["stay_id"]][0]["intime"]) | {"partOf": [_to("Procedure", name)]}
    yield from (_vitals(row, row["charttime"]) for row in tables.rows("vitalsign"))


def _vitals(row: Json, time: datetime) -> Json:
    parts = []
    for name, value in ((name, row[name]) for name in VITALS if row.get(name) is not None):
        if name == "temperature":
            answer: Json = {"valueQuantity": _quantity(round((value - 32) / 1.8, 3), "Cel")}
        else:
            answer = {"valueString": value} if isinstance(value, str) else {"valueQuantity": {"value": value}}
        parts.append({"code": _coded(LOINC, VITALS[name], name)} | answer)
    return _observation(
        row, "vital-signs", time, code=_coded(LOINC, "85353-1", "Vital signs"), component=parts
    )


def _cultures(tables: _Tables) -> Iterator[Json]:
    written = set()
    for row in tables.rows("microbiologyevents"):
        time, specimen = row["charttime"] or row["chartdate"].date(), row["micro_specimen_id"]
        test = f"{specimen}-{row['test_itemid']}"
        isolate = f"{test}-{row['org_itemid']}-{row['isolate_num']}"
        own = _observation(
            row, "laboratory", time, issued=row["storetime"], specimen=_to("Specimen", f"m{specimen}")
        )
        own["category"].append(_coded(f"{HL7}v2-0074", "MB", "Microbiology"))
        parts = [
            {"resourceType": "Specimen", "id": f"m{specimen}", "type": {"text": row["spec_type_desc"]}},
            own | {"id": test, "code": {"text": row["test_name"]}, "note": [{"text": row["comments"]}]},
        ]
        if row["org_name"]:
            code, named = _coded(LOINC, "11475-1", "Microorganism identified"), {"text": row["org_name"]}
            above = [_to("Observation", test)]
            parts.append(
                own | {"id": isolate, "code": code, "valueCodeableConcept": named, "derivedFrom": above}
            )
        yield from (part for part in parts if part["id"] not in written)
        written |= {part["id"] for part in parts}
        if row["interpretation"]:
            yield own | {
                "code": {"text": f"{row['ab_name']} [Susceptibility]"},
                "interpretation": [_coded(f"{HL7}v3-ObservationInterpretation", row["interpretation"])],
                "derivedFrom": [_to("Observation", isolate)],
            }


def _drugs(tables: _Tables) -> Iterator[Json]:
    def drug(kind: str, row: Json, status: str, name: str, **more: Any) -> Json:
        link = "encounter" if kind == "Request" else "context"
        return _about(f"Medication{kind}", row, status, link, medicationCodeableConcept={"text": name}) | more

    ordered: set[int | None] = {None}
    for row in tables.rows("prescriptions"):
        dosage: Json = {
            "route": {"text": row["route"]},
            "timing": {"repeat": {"boundsPeriod": {"start": row["starttime"], "end": row["stoptime"]}}},
            "doseAndRate": [{"doseQuantity": _quantity(row["dose_val_rx"], row["dose_unit_rx"])}],
        }
        named = {} if row["pharmacy_id"] in ordered else {"id": str(row["pharmacy_id"])}
        ordered.add(row["pharmacy_id"])
        yield drug(
            "Request", row, "completed", row["drug"], intent="order", dosageInstruction=[dosage], **named
        )
    details = tables.by("emar_detail", "emar_id")
    for row in tables.rows("emar"):
        event, given = row["event_txt"], details[row["emar_id"]]
        dosage = {
            "dose": next(
                filter(None, (_quantity(d["dose_given"], d["dose_given_unit"]) for d in given)), None
            ),
            "method": None if event in DOSES or not event else _coded(f"{MIMIC}medication-method", event),
        }
        request = _to("MedicationRequest", row["pharmacy_id"] if row["pharmacy_id"] in ordered else None)
        yield drug(
            "Administration", row, DOSES.get(event, "completed" if event else "unknown"), row["medication"],
            effectiveDateTime=row["charttime"], dosage=dosage, request=request,
        )  # fmt: skip
    items = {row["itemid"]: row["label"] for row in tables.rows("d_items")}
    for row in tables.rows("inputevents"):
        yield drug(
            "Administration", row, "completed", "",
            medicationCodeableConcept=_coded(f"{MIMIC}medication-icu", row["itemid"], items[row["itemid"]]),
            effectivePeriod={"start": row["starttime"], "end": row["endtime"]},
            category={"text": row["ordercategoryname"]},
            request=_to("MedicationRequest", row["linkorderid"] and f"icu-{row['linkorderid']}"),
            dosage={
                "dose": _quantity(row["amount"], row["amountuom"]),
                "rateQuantity": _quantity(row["rate"], row["rateuom"]),
                "method": {"text": row["ordercategorydescription"] or "Infusion"},
            },
        )  # fmt: skip
    for row in tables.rows("pyxis"):
        yield drug("Dispense", row, "completed", row["name"], whenHandedOver=row["charttime"])
    for row in tables.rows("medrecon"):
        yield drug("Statement", row, "active", row["name"], dateAsserted=row["charttime"])


def _orders(tables: _Tables) -> Iterator[Json]:
    details = tables.by("poe_detail", "poe_id")
    for row in tables.rows("poe"):
        yield _about(
            "ServiceRequest", row, "revoked" if row["transaction_type"] == "D/C" else "completed",
            id=row["poe_id"], intent="order", authoredOn=row["ordertime"],
            code={"text": row["order_subtype"]},
            category=[{"text": "Imaging" if row["order_type"] == "Radiology" else row["order_type"]}],
            orderDetail=[{"text": detail["field_value"]} for detail in details[row["poe_id"]]],
            replaces=[_to("ServiceRequest", row["discontinue_of_poe_id"])],
        )  # fmt: skip


def _notes(tables: _Tables) -> Iterator[Json]:
    def attached(row: Json) -> Json:
        return {
            "contentType": "text/plain; charset=utf-8",
            "data": base64.b64encode(row["text"].encode()).decode(),
        }

    def document(row: Json, kind: Json) -> Json:
        appends = {"code": "appends", "target": {"display": "An earlier note"}}
        return _about(
            "DocumentReference", row, "current", id=row["note_id"], type=kind, date=row["charttime"],
            encounter=None, context={"encounter": [_to("Encounter", row["hadm_id"])]},
            content=[{"attachment": attached(row)}],
            relatesTo=[appends if row["note_type"] in ("AD", "AR") else None],
        )  # fmt: skip

    yield from (
        document(row, _coded(LOINC, "18842-5", "Discharge summary")) for row in tables.rows("discharge")
    )
    yield from (document(row, {"text": row["note_type"]}) for row in tables.rows("notes"))
    details = tables.by("radiology_detail", "note_id")
    for row in tables.rows("radiology"):
        exam = "; ".join(d["field_value"] for d in details[row["note_id"]] if d["field_name"] == "exam_name")
        if row["note_type"] == "AR":
            yield document(row, _coded(LOINC, "18748-4", "Diagnostic imaging study"))
        else:
            yield _about(
                "DiagnosticReport", row, "final", id=row["note_id"],
                code={"text": exam or "Radiology report"},
                category=[_coded(f"{HL7}v2-0074", "RAD")], effectiveDateTime=row["charttime"],
                issued=row["storetime"], presentedForm=[attached(row)],
            )  # fmt: skip
