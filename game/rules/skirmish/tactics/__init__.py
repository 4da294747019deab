"""The computer's doctrines. Each habit is a rule that gives a squad its order, or says that it does not apply.

A doctrine reads only what a saved battle holds, what `contacts` works out from that, and its own side's orders.
"""
