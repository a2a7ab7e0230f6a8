"""Print a notebook as a reviewer reads it. `make diffs` has git compare notebooks this way.

Execution counts and ids are left out, and a figure is one line. It needs no library.
"""

import json
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path


def lines_of(notebook: dict) -> Iterator[str]:
    """Yield each cell's kind and metadata, its source, and what it printed."""
    for cell in notebook["cells"]:
        yield f"# %% {cell['cell_type']} {cell['metadata'] or ''}".strip()
        yield from "".join(cell["source"]).splitlines()
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            text = output.get("text") or data.get("text/plain") or output.get("evalue", "")
            yield from (f"#> {line}" for line in "".join(text).splitlines())
            for kind in sorted(data.keys() & {"image/png", "image/svg+xml"}):
                yield f"#> [figure {zlib.crc32(''.join(data[kind]).encode()):08x}]"


if __name__ == "__main__":
    content = Path(sys.argv[1]).read_bytes()
    try:
        content = "".join(f"{line}\n" for line in lines_of(json.loads(content))).encode()
    except ValueError, LookupError:
        print("This is no valid notebook, so it is shown as it is.", flush=True)
    sys.stdout.buffer.write(content)
