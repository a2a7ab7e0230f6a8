"""Grade exercise notebooks with nbval.

A submitted notebook is never run as it stands, because nbval would pass a wrong answer
saved with its own output. Its code is copied into a trusted notebook, between trusted
check cells, and a point is a check cell that nbval passed.

``submissions`` finds the files and their owners, ``planning`` finds the answers,
``scoring`` decides what to run, ``engine`` runs it under nbval with ``kernel`` on the
inside, ``batch`` spreads that over the cores, and ``reports`` writes the results.
"""
