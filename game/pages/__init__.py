"""What reports are made of: self-contained pages, their charts, and spreadsheets. It knows nothing of battles."""
