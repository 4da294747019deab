"""The files that a study writes: a spreadsheet, and a report with its plots and its map."""
