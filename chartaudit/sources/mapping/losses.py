"""What each of an adapter's lost rows may have been, by its code, its label and the sheet."""

from collections.abc import Iterator

from chartaudit.chart.database import connect, literal
from chartaudit.sources.adapters.lost import NO_VALUE
from chartaudit.sources.mapping.as_read import CODE, AsRead
from chartaudit.sources.mapping.billing_codes import likely_icd
from chartaudit.sources.mapping.findings import Loss
from chartaudit.sources.mapping.items import likely_concepts
from chartaudit.sources.mapping.kinds import CODE_KINDS, DRUG_COLUMNS, ITEM_KINDS
from chartaudit.sources.mapping.resemblance import CODE_ALONE, concepts_like, has, word_like
from chartaudit.sources.mapping.sheet import Confirmed, key_of

LOSS_KEY = f"concat_ws(chr(31), home, reason, {CODE}, label)"
KIND_OF = {
    **{kind.table: name for name, kind in ITEM_KINDS.items()},
    **{table: name for name, tables in CODE_KINDS.items() for table in tables},
    **dict.fromkeys(DRUG_COLUMNS, "drug"),
    "poe": "order",
    "microbiologyevents": "specimen",
}


def find_losses(read: AsRead, confirmed: Confirmed) -> Iterator[Loss]:
    if not read.lost:
        return
    with connect(read.cache / "counts" / "spill") as database:
        found = database.execute(
            f"""select {LOSS_KEY}, home, reason, {CODE}, coalesce(label, ''), sum(rows)
            from read_parquet([{", ".join(map(literal, read.lost.values()))}]) group by all order by all"""
        ).fetchall()
    for key, table, reason, code, label, rows in found:
        loss, kind = Loss(key=key, table=table, reason=reason, rows=rows), KIND_OF.get(table, "")
        named = {"label": "" if CODE_ALONE.fullmatch(label) else label}
        if kind in ITEM_KINDS:
            concepts = likely_concepts(kind, code, label, confirmed, has_value=reason != NO_VALUE)
            guessed = {"code": code, "concepts": concepts, "means": word_like("drug", label)}
            yield loss.model_copy(update=named | guessed)
        elif kind in CODE_KINDS:
            like = concepts_like("procedureevents", label, "") if kind == "procedure_code" else []
            means = likely_icd(kind, code, confirmed)
            concepts = tuple(like) if named["label"] and "dialysis" in like else ()
            yield loss.model_copy(update=named | {"concepts": concepts, "means": means})
        elif table == "omr":
            yield loss.model_copy(update=named | {"means": "Weight (Lbs)" * has(r"\b(weight|wt)\b", label)})
        elif kind:
            choice = confirmed.get(key_of(kind, f"local:{label}"))
            yield loss.model_copy(
                update=named | {"means": choice.maps_to if choice else word_like(kind, label)}
            )
        else:
            yield loss
