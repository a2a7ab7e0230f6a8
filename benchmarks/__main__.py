"""Usage: python -m benchmarks [PART ...]"""

import sys

from benchmarks import capstone, checking, grading, models, notebooks, site

PARTS = {
    "fitting": models.fitting,
    "reading": models.reading,
    "selection": models.selection,
    "notebooks": notebooks.main,
    "checking": checking.main,
    "capstone": capstone.main,
    "grading": grading.main,
    "assigning": grading.assigning,
    "site": site.main,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {min(unknown)!r}. Pick from: {', '.join(PARTS)}.")
for part in sys.argv[1:] or PARTS:
    print(f"\n## {part}\n", flush=True)
    PARTS[part]()
