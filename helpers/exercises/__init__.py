"""``check`` and ``hint``, and the kinds of exercise.

There are no answers here. Each set's checks lie beside its solution notebook.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
