from tests.support.mutation import mutant

ANION_GAP, GLUCOSE = 50868, 50931


@mutant("resolution-from-note")
def believes_that_the_gap_closed(m):
    from_note = m.where_verdict().answer("yes").cite_only(m.rows("discharge"), "marker")
    return from_note.cite(m.cited("treatment"), "treatment")


@mutant("resolution-from-note")
def believes_that_it_dragged_on(m):
    return m.only_if(m.row_set("persisting")).answer("no").cite_only(m.rows("discharge"), "marker")


@mutant("too-few-markers")
def stops_at_gap_and_glucose(m):
    glucose = [row for row in m.cited("marker") if row["itemid"] == GLUCOSE]
    gaps = [row for row in m.row_set("markers") if row["itemid"] == ANION_GAP]
    return m.where_verdict("yes").swap("marker", glucose + gaps)


@mutant("too-few-markers")
def leaves_out_glucose(m):
    others = [row for row in m.cited("marker") if row["itemid"] != GLUCOSE]
    return m.where_verdict("yes").only_if(not m.row_set("ketones")).swap("marker", others)


@mutant("steps-from-orders")
def takes_the_orders_as_carried_out(m):
    return m.where_verdict().answer("yes").swap("treatment", m.rows("prescriptions"))


@mutant("steps-from-orders")
def times_a_breach_by_the_orders(m):
    return (
        m.only_if(m.row_set("breach")).answer("no").swap("treatment", m.rows("prescriptions")).skip_searches()
    )
