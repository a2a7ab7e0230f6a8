"""The chores of working with a table that we have never seen.

Learners reach them through ``helpers.read_table`` and ``helpers.capstone``. In the order of
use: ``reading`` makes a table of a file; ``settings`` and ``tidying`` get it ready;
``structure`` and ``splitting`` hold rows out; ``screening`` looks for leaks; ``cleaning``
and ``estimators`` go inside the pipeline; ``judging``, ``ranges`` and ``novelty`` say how
far to trust it; ``effects``, ``gaps`` and ``robust`` serve lesson 15c; and ``figures``,
``report`` and ``saving`` hand the result over.
"""
