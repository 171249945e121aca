"""Small invented FHIR resources, and the files of an export."""

import base64

import orjson

from tests.support.sources import write_text

HL7, LOINC = "http://terminology.hl7.org/CodeSystem/", "http://loinc.org"
PATIENT = {
    "resourceType": "Patient",
    "id": "ann",
    "gender": "female",
    "birthDate": "1960",
    "name": [{"family": "Quillfeather", "given": ["Annabel"]}],
    "address": [{"line": ["12 Larkspur Lane"]}],
    "telecom": [{"system": "phone", "value": "555-0142"}],
    "identifier": [{"system": "http://hospital.example/mrn", "value": "MRN-77"}],
}
PERSONAL = ("Quillfeather", "Annabel", "Larkspur", "555-0142", "MRN-77")
ANN = {"reference": "Patient/ann", "display": "Annabel Quillfeather"}


def at(day, time="12:00"):
    return f"2021-07-{day:02}T{time}:00-04:00"


def coded(code, label=None, system=LOINC):
    return {"coding": [{"system": system, "code": code, "display": label}]}


def to(address):
    return {"reference": address}


def resource(kind, name, **more):
    return {"resourceType": kind, "id": name, "subject": ANN} | more


def encounter(name, kind, start, end, **more):
    own = {"status": "finished", "class": {"code": kind}, "period": {"start": start, "end": end}}
    return resource("Encounter", name, **own | more)


def observation(name, code, category="laboratory", **more):
    own = {"status": "final", "code": code, "category": [coded(category)], "effectiveDateTime": at(3)}
    return resource("Observation", name, **own | more)


def attachment(text, content_type="text/plain", encoding="utf-8"):
    return {"contentType": content_type, "data": base64.b64encode(text.encode(encoding)).decode()}


def bundle(*resources, **addresses):
    """`addresses` gives the fullUrl of some resources, by their ids."""
    entries = [{"fullUrl": addresses.get(one["id"]), "resource": one} for one in resources]
    return {"resourceType": "Bundle", "type": "collection", "entry": entries}


def write_lines(path, *resources):
    return write_text(path, "".join(f"{orjson.dumps(one).decode()}\n" for one in resources))


def write_document(path, document):
    return write_text(path, orjson.dumps(document, option=orjson.OPT_INDENT_2).decode())
