"""Build the static site in site/.

``staging`` gathers the notebooks, with their committed outputs, and Sphinx turns them into
pages. Each of the other modules then adds one thing to those pages.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
