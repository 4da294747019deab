"""The files that `replay` makes of a record: a report, an animation and a spreadsheet."""
