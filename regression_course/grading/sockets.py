"""A pytest plugin that lets several of nbval's kernels start at once.

Jupyter picks free TCP ports and binds them a moment later, so kernels that start together
now and then collide. Socket files, where the system has them, cannot.
"""

import os
import secrets
import tempfile
from pathlib import Path

_LONGEST_SOCKET_PATH = 95


def private_address() -> dict[str, str]:
    """Return KernelManager options for an address that no other kernel can take."""
    path = str(Path(tempfile.gettempdir()) / f"kernel-{secrets.token_hex(6)}")
    usable = os.name == "posix" and len(os.fsencode(path)) <= _LONGEST_SOCKET_PATH
    return {"transport": "ipc", "ip": path} if usable else {}


def pytest_configure() -> None:
    """Make nbval start each kernel at such an address."""
    import nbval.kernel
    from jupyter_client.manager import KernelManager

    nbval.kernel.KernelManager = lambda **options: KernelManager(**options, **private_address())
