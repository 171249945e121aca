from tests.support.mutation import mutant

HEMOGLOBIN = 51222


def hemoglobin_outside(m):
    inside = m.row_set("paired", "before_unit")
    rows = [row for row in m.rows("labevents", itemid=HEMOGLOBIN) if row not in inside]
    return sorted(rows, key=lambda row: row["charttime"])


@mutant("wrong-hemoglobin")
def takes_the_result_after_the_unit(m):
    started = min(row["starttime"] for row in m.where_verdict().cited("transfusion"))
    later = [row for row in hemoglobin_outside(m) if row["charttime"] > started]
    return m.swap("pre_transfusion", later[:1])


@mutant("wrong-hemoglobin")
def takes_an_old_result_for_want_of_a_recent_one(m):
    m = m.where_verdict("lack_of_data").only_if(not m.row_set("paired"))
    return m.answer("yes").swap("pre_transfusion", hemoglobin_outside(m)[:1])


@mutant("no-without-looking")
def never_opens_the_summary(m):
    return m.where_verdict("no").skip(m.row_set("summary"))


@mutant("no-without-looking")
def never_looks_at_the_pressures(m):
    return m.where_verdict("no").skip(m.row_set("vitals"))


@mutant("reason-from-codes")
def excuses_a_unit_by_its_diagnoses(m):
    m = (
        m.where_verdict("no")
        .answer("yes")
        .skip(m.row_set("summary", "vitals", "signs", "notes", "radiology"))
    )
    return m.cite(m.rows("diagnoses_icd", hadm_id=m.case.hadm_id), "reason")


@mutant("reason-from-codes")
def trusts_the_billing_codes(m):
    return m.where_verdict("yes").cite_only(m.rows("diagnoses_icd"), "reason")
