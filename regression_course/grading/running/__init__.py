"""Judge a notebook's answers.

A submitted notebook is never run as it stands, because nbval would pass a wrong answer
saved with its own output. Its code is copied into a trusted notebook, between trusted
check cells, and a point is a check cell that nbval passed.

``planning`` lays out the steps, and ``batch`` hands them to a ``worker`` on each core.
There ``scoring`` decides what to run, and ``engine`` runs it under nbval, in a process
that ``launching`` starts and ``confining`` fences in, with ``kernel`` on the inside.
"""
