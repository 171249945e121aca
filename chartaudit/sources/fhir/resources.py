"""The only elements that are taken from each type of resource. Whatever is not listed never leaves its file.

A raw table has a column for each. A concept becomes its system, code and label, and a reference an id.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson

from chartaudit.chart.database import literal
from chartaudit.sources.fhir.lines import DELETED
from chartaudit.sources.personal import asks_who_sql

SYSTEMS = {
    "loinc": r"loinc\.org|113883\.6\.1$",
    "rxnorm": r"rxnorm|113883\.6\.88$",
    "icd10pcs": r"icd-?10-?pcs|cms\.gov/medicare/coding/icd10|procedure-icd10|113883\.6\.4$",
    "icd9pcs": r"icd-?9-?pcs|procedure-icd9|icd-9-cm/procedure|113883\.6\.104$",
    "icd10cm": r"icd-?10(-?cm)?$|113883\.6\.(90|3)$",
    "icd9cm": r"icd-?9(-?cm)?(/diagnosis)?$|113883\.6\.(103|2)$",
    "mimic": r"mimic-(d-items|d-labitems|chartevents-d-items|medication-icu)$",
    "snomed": r"snomed\.info|113883\.6\.96$",
    "cpt": r"ama-assn\.org/go/cpt|113883\.6\.12$",
    "ndc": r"[-/]ndc$|113883\.6\.69$",
}
"""Our name for each code system, by its addresses. Of a concept's codings, the earliest here is taken."""
USUAL_ADDRESSES = {
    "http://loinc.org": "loinc",
    "http://www.nlm.nih.gov/research/umls/rxnorm": "rxnorm",
    "http://snomed.info/sct": "snomed",
    **{
        f"http://mimic.mit.edu/fhir/mimic/CodeSystem/mimic-{items}": "mimic"
        for items in ("chartevents-d-items", "d-labitems", "d-items")
    },
}
"""These are known without trying each pattern, which is slow."""
TEXT = "VARCHAR"
CODING = {"system": TEXT, "code": TEXT, "display": TEXT}
CONCEPT = {"coding": [CODING], "text": TEXT}
IDENTIFIER = {"system": TEXT, "value": TEXT}
REFERENCE = {"reference": TEXT, "identifier": IDENTIFIER}
NUMBER = {"value": "DOUBLE"}
QUANTITY = NUMBER | {"comparator": TEXT, "unit": TEXT, "code": TEXT}
PERIOD = {"start": TEXT, "end": TEXT}
ATTACHMENT = {"contentType": TEXT, "data": TEXT, "url": TEXT}

RANKS = " ".join(
    f"when {test} then {list(SYSTEMS).index(name) + 1}"
    for name, test in (
        *((name, f"address = {literal(address)}") for address, name in USUAL_ADDRESSES.items()),
        *((name, f"regexp_matches(address, {literal(pattern)}, 'i')") for name, pattern in SYSTEMS.items()),
    )
)
MACROS = f"""
create macro system_rank(address) as case {RANKS} else {len(SYSTEMS) + 1} end;
-- Epic lists LOINC's "Vital signs" among the codes of each one, and a LOINC part names no test.
create macro is_vague(code) as coalesce(code = '8716-3' or code ^@ 'LP', true);
create macro best_coding(codings) as codings[list_min(list_transform(
    codings, lambda c, n: is_vague(c.code)::int * 1000000 + system_rank(c.system) * 1000 + n
)) % 1000];
create macro label_of(c) as coalesce(c.text, c.coding[1].display, c.coding[2].display, c.coding[3].display);
create macro word_of(c) as coalesce(c.coding[1].display, c.text, c.coding[1].code);
-- array_to_string and nullif would each work their argument out twice.
create macro barred(texts) as list_aggregate(texts, 'string_agg', '|');
create macro any_words_of(c) as concat_ws('|', c.text, barred(
    list_transform(c.coding, lambda one: concat_ws('|', one.code, one.display))));
create macro words_of(c) as list_filter([any_words_of(c)], lambda found: found != '')[1];
create macro system_name(address) as coalesce({list(SYSTEMS)}[system_rank(address)], address);
create macro coded(coding, label) as {{
    'system': system_name(coding.system), 'code': coding.code, 'label': coalesce(coding.display, label)}};
-- A lambda compiles its patterns again for each 2,048 rows, so only several codings go through one.
create macro concept_of(c) as if(len(c.coding) > 1,
    list_transform([best_coding(c.coding)], lambda best: coded(best, label_of(c)))[1],
    coded(c.coding[1], c.text));
create macro identifier_key(searched) as '?' || md5(searched);
create macro id_in(address) as case
    when contains(address, '?')
        then identifier_key(ltrim(url_decode(split_part(address, 'identifier=', 2)), '|'))
    when starts_with(address, 'urn:') then split_part(address, ':', -1)
    when contains(address, '/_history/') then split_part(address, '/', -3)
    else parse_filename(address, 'forward_slash') end;
create macro id_of(r) as if(r.reference is not null, id_in(r.reference),
    identifier_key(coalesce(r.identifier.system || '|', '') || r.identifier.value));
"""


class Field(NamedTuple):
    path: str
    """Elements, with dots between them. `[]` takes the first of a list."""
    shape: Any = TEXT
    sql: str = "@"
    """`@` is the element, and `r` the resource."""
    names: str = ""
    """The type of resource that it refers to."""


def concept(path: str) -> Field:
    return Field(path, CONCEPT, "concept_of(@)")


def word(path: str) -> Field:
    return Field(path, CONCEPT, "word_of(@)")


def words(path: str) -> Field:
    """Every code and label, with a bar between them."""
    return Field(path, CONCEPT, "words_of(@)")


def all_words(path: str) -> Field:
    return Field(path, [CONCEPT], "barred(list_transform(@, lambda w: words_of(w)))")


def reference(path: str, names: str = "") -> Field:
    return Field(path, REFERENCE, "id_of(@)", names)


def references(path: str) -> Field:
    return Field(path, [{"reference": TEXT}], "list_transform(@, lambda one: id_in(one.reference))")


def _event(encounter: str = "encounter") -> dict[str, Field]:
    return {
        "status": Field("status"),
        "patient": reference("subject", "Patient"),
        "encounter": reference(encounter, "Encounter"),
    }


def _when(stem: str) -> dict[str, Field]:
    return {
        "timed": Field(f"{stem}DateTime"),
        "started": Field(f"{stem}Period.start"),
        "ended": Field(f"{stem}Period.end"),
    }


VALUE = {
    "valueQuantity": QUANTITY | {"system": TEXT}, "valueCodeableConcept": CONCEPT,
    "valueString": TEXT, "valueInteger": "DOUBLE",
    "valueBoolean": TEXT, "valueDateTime": TEXT,
    "valueRange": {"low": NUMBER | {"unit": TEXT}, "high": NUMBER},
    "valueRatio": {"numerator": NUMBER, "denominator": NUMBER}, "code": CONCEPT,
    "interpretation": [{"coding": [{"code": TEXT}], "text": TEXT}],
    "referenceRange": [{"low": NUMBER, "high": NUMBER}],
}  # fmt: skip
PERSONAL = " or ".join(
    asks_who_sql(f"@.code.coding[{n}].code", label)
    for n, label in ((1, "@.code.coding[1].display"), (2, "@.code.text"))
)
RESULT = f"""{{
    'code': concept_of(@.code),
    'number': coalesce(@.valueQuantity.value, if(@.valueInteger is null or {PERSONAL}, null, @.valueInteger)),
    'comparator': @.valueQuantity.comparator,
    'unit': coalesce(if(@.valueQuantity.system like '%unitsofmeasure%', @.valueQuantity.code, null),
        @.valueQuantity.unit, @.valueQuantity.code, @.valueRange.low.unit),
    'personal': if(@.valueQuantity.value is not null, false, {PERSONAL}),
    'text': if(@.valueQuantity.value is not null or {PERSONAL}, null,
        coalesce(@.valueString, word_of(@.valueCodeableConcept), @.valueBoolean,
            @.valueRange.low.value || '-' || @.valueRange.high.value,
            @.valueRatio.numerator.value || ':' || @.valueRatio.denominator.value)),
    'date': @.valueDateTime, 'flag': coalesce(@.interpretation[1].coding[1].code, @.interpretation[1].text),
    'low': @.referenceRange[1].low.value, 'high': @.referenceRange[1].high.value}}"""
ATTACHMENT_SQL = """{
    'text': attachment_text(@.contentType, @.data), 'inline': @.data is not null,
    'binary': if(regexp_matches(@.url, '(^|/)Binary/|^urn:'), id_in(@.url), null)}"""
DRUG = {
    "drug": concept("medicationCodeableConcept"),
    "medication": reference("medicationReference", "Medication"),
    # The one display that is taken: it names a drug, and Epic may export no Medication.
    "medication_label": Field("medicationReference.display"),
}
DOSAGE = "dosageInstruction[]."
IS_HOME = """coalesce(regexp_matches(concat_ws('|', words_of(r.physicalType), words_of(r.type[1])),
    '(^|\\|)(ho|PTRES|house|home|patient.s (home|residence))(\\||$)', 'i'), false)"""

RESOURCES: dict[str, dict[str, Field]] = {
    "Patient": {
        "gender": Field("gender"),
        "born": Field("birthDate"),
        "died": Field("deceasedDateTime"),
        "is_dead": Field("deceasedBoolean", "BOOLEAN"),
        "marital_status": word("maritalStatus"),
        "language": word("communication[].language"),
        "race": Field(
            "extension",
            [{"url": TEXT, "extension": [{"valueCoding": {"display": TEXT}}]}],
            "list_filter(@, lambda e: ends_with(e.url, 'us-core-race'))[1].extension[1].valueCoding.display",
        ),
    },
    "Encounter": _event("partOf") | {
        "class": Field("class.code"),
        "class_label": Field("class.display"),
        "classes": Field("classHistory", [{"class": {"code": TEXT}, "period": PERIOD}]),
        "types": all_words("type"),
        "type": word("type[]"),
        "numbered_as": Field("identifier[].system"),
        "priority": words("priority"),
        "priority_label": word("priority"),
        "service": word("serviceType"),
        "started": Field("period.start"),
        "ended": Field("period.end"),
        "admitted_from": concept("hospitalization.admitSource"),
        "discharged_to": concept("hospitalization.dischargeDisposition"),
        "locations": Field(
            "location",
            [{"location": REFERENCE, "status": TEXT, "period": PERIOD}],
            "list_transform(@, lambda l: {'id': id_of(l.location), 'status': l.status, 'period': l.period})",
        ),
        "diagnoses": Field(
            "diagnosis",
            [{"condition": REFERENCE, "rank": "INTEGER", "use": CONCEPT}],
            "[{'id': id_of(d.condition), 'rank': d.rank, 'role': words_of(d.use)} for d in @]",
        ),
    },
    "Location": {
        # A home's name is its address.
        "name": Field("name", TEXT, f"if({IS_HOME}, null, @)"),
        "types": all_words("type"),
        "form": words("physicalType"),
        "part_of": reference("partOf", "Location"),
    },
    "Observation": _event() | _when("effective") | {
        "instant": Field("effectiveInstant"),
        "issued": Field("issued"),
        "categories": all_words("category"),
        "category": word("category[]"),
        "result": Field("", VALUE, RESULT),
        # A list of results, as JSON. Few have any, and a column for each part would slow every row.
        "components": Field(
            "component",
            [VALUE],
            f"if(@ is null, null, to_json([{RESULT.replace('@', 'part')} for part in @])::varchar)",
        ),
        "comments": Field("note", [{"text": TEXT}], "array_to_string([n.text for n in @], ' ')"),
        "specimen": reference("specimen", "Specimen"),
        "part_of": reference("partOf[]"),
        "members": references("hasMember"),
        "derived_from": references("derivedFrom"),
    },
    "Specimen": {
        "status": Field("status"),
        "type": word("type"),
        "collected": Field("collection.collectedDateTime"),
        "collection_started": Field("collection.collectedPeriod.start"),
        "comments": Field("condition", [CONCEPT], "array_to_string([word_of(w) for w in @], ' ')"),
    },
    "Condition": _event() | {
        "code": concept("code"),
        "codes": Field("code", CONCEPT, "if(len(@.coding) > 1, [coded(c, @.text) for c in @.coding], null)"),
        "verification": words("verificationStatus"),
        "categories": all_words("category"),
    },
    "Procedure": _event() | _when("performed") | {"code": concept("code"), "category": word("category")},
    "Medication": {
        "drug": concept("code"),
        "identifiers": Field("identifier", [IDENTIFIER]),
        "ingredients": Field(
            "ingredient",
            [{"itemReference": REFERENCE, "itemCodeableConcept": CONCEPT}],
            "[{'id': id_of(i.itemReference), 'label': label_of(i.itemCodeableConcept)} for i in @]",
        ),
    },
    "MedicationRequest": _event() | DRUG | {
        "intent": Field("intent"),
        "forbids": Field("doNotPerform", "BOOLEAN"),
        "reported": Field("reportedBoolean", "BOOLEAN"),
        "categories": all_words("category"),
        "authored": Field("authoredOn"),
        "valid": Field("dispenseRequest.validityPeriod", PERIOD),
        "bounds": Field(f"{DOSAGE}timing.repeat.boundsPeriod", PERIOD),
        "frequency": word(f"{DOSAGE}timing.code"),
        "route": word(f"{DOSAGE}route"),
        "dose": Field(f"{DOSAGE}doseAndRate[].doseQuantity", QUANTITY),
    },
    "MedicationAdministration": _event("context") | _when("effective") | DRUG | {
        "reasons": all_words("statusReason"),
        "category": word("category"),
        "request": reference("request", "MedicationRequest"),
        "route": word("dosage.route"),
        "method": word("dosage.method"),
        "method_system": Field("dosage.method.coding[].system"),
        "dose": Field("dosage.dose", QUANTITY),
        "rate": Field("dosage.rateQuantity", QUANTITY),
        "rate_ratio": Field("dosage.rateRatio", {"numerator": QUANTITY, "denominator": QUANTITY}),
    },
    "MedicationDispense": _event("context") | DRUG | {"timed": Field("whenHandedOver")},
    "MedicationStatement": _event("context") | DRUG | {"timed": Field("dateAsserted")},
    "ServiceRequest": _event() | {
        "intent": Field("intent"),
        "forbids": Field("doNotPerform", "BOOLEAN"),
        "code": concept("code"),
        "category": word("category[]"),
        "categories": all_words("category"),
        "details": Field("orderDetail", [CONCEPT], "list_transform(@, lambda w: word_of(w))"),
        "authored": Field("authoredOn"),
        "timed": Field("occurrenceDateTime"),
        "replaces": references("replaces"),
    },
    "DiagnosticReport": _event() | _when("effective") | {
        "issued": Field("issued"),
        "code": concept("code"),
        "types": words("code"),
        "categories": all_words("category"),
        "results": references("result"),
        "specimen": reference("specimen[]", "Specimen"),
        "conclusion": Field("conclusion"),
        "attachments": Field(
            "presentedForm", [ATTACHMENT], f"list_transform(@, lambda a: {ATTACHMENT_SQL.replace('@', 'a')})"
        ),
    },
    "DocumentReference": _event("context.encounter[]") | {
        "document_status": Field("docStatus"),
        "type": word("type"),
        "type_label": Field("type.text"),
        "types": words("type"),
        "categories": all_words("category"),
        "written": Field("date"),
        "started": Field("context.period.start"),
        "author": reference("author[]"),
        "relations": Field(
            "relatesTo",
            [{"code": TEXT, "target": REFERENCE}],
            "list_transform(@, lambda l: {'code': l.code, 'id': id_of(l.target)})",
        ),
        "attachments": Field(
            "content",
            [{"attachment": ATTACHMENT}],
            f"list_transform(@, lambda a: {ATTACHMENT_SQL.replace('@', 'a.attachment')})",
        ),
    },
    "Binary": {"text": Field("", ATTACHMENT, "attachment_text(r.contentType, r.data)")},
    "PractitionerRole": {"practitioner": reference("practitioner"), "role": word("code[]")},
    DELETED: {},
}  # fmt: skip
NAMED_BY_IDENTIFIER = {field.names for fields in RESOURCES.values() for field in fields.values()} - {""}
EVERY_RESOURCE = {
    "id": Field("id"),
    "updated": Field("meta.lastUpdated", TEXT, "try_cast(@ as timestamptz)"),
    "version": Field("meta.versionId", TEXT, "try_cast(@ as bigint)"),
}
IDENTIFIERS = Field(
    "identifier",
    [IDENTIFIER],
    "flatten([[identifier_key(i.system || '|' || i.value), identifier_key(i.value)] for i in @])",
)


def select_sql(kind: str, lines: str) -> str:
    """The raw table's rows from `lines`, each of which is parsed once."""
    fields = (
        EVERY_RESOURCE | RESOURCES[kind] | ({"known_as": IDENTIFIERS} if kind in NAMED_BY_IDENTIFIER else {})
    )
    shape: Any = {}
    columns = []
    for name, field in fields.items():
        steps, own = field.path.split(".") if field.path else [], field.shape
        for step in reversed(steps):
            own = {step.removesuffix("[]"): [own] if step.endswith("[]") else own}
        shape = _merged(shape, own)
        element = ".".join(["r", *(f'"{s[:-2]}"[1]' if s.endswith("[]") else f'"{s}"' for s in steps)])
        columns.append(f'{field.sql.replace("@", element)} as "{name}"')
    parsed = f"select json_transform(line, {literal(orjson.dumps(shape).decode())}) as r, place from {lines}"
    # With a column for each element, an expression handles only those that it names.
    return f"select {', '.join(columns)}, place from (select r.*, place from ({parsed})) as r"


def _merged(one: Any, other: Any) -> Any:
    if isinstance(one, Mapping):
        return {**one} | {key: _merged(one[key], own) if key in one else own for key, own in other.items()}
    return [_merged(one[0], other[0])] if isinstance(one, list) else one
