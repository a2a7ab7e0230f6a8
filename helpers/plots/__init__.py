"""The course's figures: one theme, a few plots, and the slider explorer.

Each plot draws on ``ax`` (a new figure if none is given) and returns it, so that
ordinary matplotlib calls can carry on from there.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
