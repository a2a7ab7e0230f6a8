"""The data, fitting, plotting and exercise checks of the regression course.

Each function that a lesson calls is short, and shows its idea in plain code. After a
lesson, these are the files to read:

==========  ==========================================================
04          ``models/descent.py``
05          ``models/bootstrap.py``
06b         ``models/ols.py``
07b         ``models/diagnostics.py``
08          ``models/polynomial.py``
09, 10      ``models/evaluation.py``
11          ``models/penalties.py``
12          ``models/preprocessing.py``, then ``models/selection.py``
==========  ==========================================================

Files whose names start with an underscore make those quick and exact, and can be skipped.
``paired``, from ``inputs.py``, only checks that X and y are numbers about the same rows.
"""

import lazy_loader

# The names are listed in __init__.pyi. Each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
