"""Which bases are near which.

The table is cut into strips, down and across. Bases are taken 63 at a time, as a company, and each strip has a word
for each company, with a bit for each base in it. So the bases in a box are the bits that its columns and its rows
share, which takes almost no branching to find. In a large battle companies are taken 63 at a time in their turn, as a
host. The table is then cut into square blocks too, and each has a word for each host, with a bit for each company that
is there.

Each word holds three strips together, its own and the two before, so that two words answer for any short box.
"""
