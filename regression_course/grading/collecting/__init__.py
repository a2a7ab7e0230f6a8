"""Find what was handed in.

``files`` lists folders and zips, ``reading`` opens a notebook, and ``handouts`` tells which
sets it answers. ``owners`` reads a student's name from a path, ``roster`` finds them in a
class list, and ``submissions`` puts these together.
"""
