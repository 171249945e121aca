"""Each complication, in words for a reader of the report."""

from scoring.scorecard.measures import Words

COMPLICATION_WORDS = {
    "split_fact": Words(
        "Split fact", "The deciding fact is spread over several sources, and none concludes."
    ),
    "stale_line": Words("Stale line", "An outdated line is copied from note to note, and corrected later."),
    "many_events": Words("Many events", "Many events could decide the case, and only one does."),
    "interacting_exceptions": Words("Two exceptions", "Two of the protocol's exceptions bear on each other."),
    "silent_source": Words("Silent source", "A source stops recording, and nothing announces it."),
    "missing_test": Words("Missing test", "The situation called for a test that nobody did."),
    "other_words": Words("Other words", "The chart gives a reason in other words than the protocol's."),
    "abbreviations": Words("Abbreviations", "The notes use abbreviations and brand names."),
}
