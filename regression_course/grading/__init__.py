"""Grade exercise notebooks with nbval, and keep a term's marks.

``collecting`` finds the files and whose they are, ``running`` judges their answers, and
``marks`` keeps the results and writes the reports. ``term`` joins the three.
"""
