"""The chores of the capstone notebooks, for a table that we have never seen.

In the order of use: ``settings`` and ``tidying`` get the table ready; ``structure`` and
``splitting`` hold rows out; ``screening`` looks for leaks; ``cleaning`` and ``estimators``
go inside the pipeline; ``judging``, ``ranges`` and ``novelty`` say how far to trust it;
``effects`` and ``robust`` serve lesson 15c; and ``figures``, ``report`` and ``saving`` hand
the result over.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
