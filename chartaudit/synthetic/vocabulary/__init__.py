"""The words that many stories share, as MIMIC-IV spells them. A story module may declare more."""
