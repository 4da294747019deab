"""The computer's doctrines, and the judgement of its captain."""
