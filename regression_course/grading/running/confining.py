"""Confine a kernel to its own folder, with Landlock on Linux and Seatbelt on macOS."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from helpers.locations import DATA, PACKAGES

_MAX_FILE_BYTES = 200_000_000
_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share /nix/store
    /etc/ld.so.cache /etc/localtime /dev/urandom /sys/devices/system/cpu
    /System/Library /Library/Fonts /private/var/db/timezone /opt/homebrew /usr/local/Cellar
"""


def obstacle() -> str:
    """Say why kernels cannot be confined here, or return "" if they can."""
    try:
        import nono_py
    except ImportError:
        return "confining needs the package nono-py, on Linux or macOS with Python 3.14"
    return "" if nono_py.is_supported() else nono_py.support_info().details.rstrip(".")


@cache
def installation() -> list[Path]:
    """Return what a kernel may read. Of a clone, that is only the packages and the data."""
    prefixes = {Path(sys.prefix), Path(sys.base_prefix)}
    places = [
        *(
            prefix / part
            for prefix in prefixes
            for part in ("lib", "bin", "share", "pyvenv.cfg")
        ),
        *(
            Path(entry)
            for entry in sys.path
            if entry.endswith(("site-packages", "dist-packages"))
        ),
        *(PACKAGES / name for name in ("helpers", "judging", "own_data", "regression_course")),
        DATA,
        *map(Path, _SYSTEM.split()),
    ]
    return sorted({place.resolve() for place in places if place.exists()})


def confine(folder: Path, also_readable: Iterable[Path]) -> None:
    """Allow this process, for good, only ``folder``, the installation, and no network."""
    import resource

    import nono_py

    read, write = nono_py.AccessMode.READ, nono_py.AccessMode.READ_WRITE
    allowed = nono_py.CapabilitySet()
    for place in *installation(), *also_readable:
        (allowed.allow_path if place.is_dir() else allowed.allow_file)(str(place), read)
    allowed.allow_path(str(folder), write)
    allowed.allow_file("/dev/null", write)
    allowed.block_network()
    with suppress(ValueError):  # the limit is lower already
        resource.setrlimit(resource.RLIMIT_FSIZE, (_MAX_FILE_BYTES, _MAX_FILE_BYTES))
    # Landlock alone lets UDP through.
    (nono_py.apply_seccomp if sys.platform == "linux" else nono_py.apply)(allowed)
