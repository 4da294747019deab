"""The laboratory: batches of battles, and the answers that they give."""
