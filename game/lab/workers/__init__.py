"""Giving numbered work to threads, processes or a cluster. Battles and whole campaigns both use it.

`hiring` finds a pool, from `executors` or `cluster`, and `feeding` keeps it busy.
"""
