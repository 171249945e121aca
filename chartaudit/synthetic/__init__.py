"""The synthetic hospital: invented patients, written from stories, in MIMIC-IV's own format."""
