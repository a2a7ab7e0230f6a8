"""List the files in a folder or a zip. A zip that holds notebooks counts as a folder."""

import hashlib
import os
import re
import shutil
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path

from regression_course.grading.collecting.reading import MAX_BYTES, UngradableError, corrupt

MAX_FILE_BYTES = 100_000_000  # for the files that come with one notebook, together
MAX_UNPACKED_BYTES = 10_000_000_000  # for all of a run's zips
MAX_INNER_BYTES = 500_000_000  # for a zip that lies in a folder or in another zip
MAX_ZIP_MEMBERS, MAX_ZIP_DEPTH = 100_000, 3
_CLUTTER = {
    "__MACOSX",
    "__pycache__",
    "Thumbs.db",
    "desktop.ini",
    "site-packages",
    "venv",
    "node_modules",
}


@dataclass(frozen=True)
class File:
    """A file, with the ``parts`` of its path below the folder that was named.

    Its bytes are at ``source``, unless it has a ``problem``.
    """

    parts: tuple[str, ...]
    source: Path
    problem: UngradableError | None = None

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def folder(self) -> tuple[str, ...]:
        return self.parts[:-1]

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    @cached_property
    def is_notebook(self) -> bool:
        if ".ipynb" in self.name.lower():
            return True
        try:  # some browsers and sites change the ending
            return self.suffix in ("", ".json") and b'"cell_type"' in self.read()
        except UngradableError:
            return False

    @cached_property
    def digest(self) -> str:
        with self.source.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def read(self) -> bytes:
        """Return its bytes, up to one more than a notebook may have."""
        if self.problem:
            raise self.problem
        try:
            with self.source.open("rb") as file:
                return file.read(min(self.source.stat().st_size, MAX_BYTES) + 1)
        except OSError as error:
            raise corrupt(error) from error

    def copy_to(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.source, path)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _CLUTTER


class Lister:
    """Lists files, other than those to ``skip``. It unpacks zips into ``scratch``."""

    def __init__(self, scratch: Path, skip: Callable[[Path], bool]):
        self.scratch, self.skip = scratch, skip
        self._numbers, self._room = count(), MAX_UNPACKED_BYTES

    def files_in(self, root: Path) -> list[File]:
        """Return what a folder or a zip holds, in order."""
        if root.is_dir():
            return [each for file in self._walk(root) for each in self.opened(file, depth=1)]
        try:
            return self._unpack(File((), root), depth=0)
        except UngradableError as error:
            raise ValueError(f"{root}: {error.args[1]}") from error

    def files_beside(self, folder: Path) -> list[File]:
        """Return the files directly in a folder."""
        return list(self._walk(folder, deep=False))

    def _walk(self, root: Path, deep: bool = True) -> Iterator[File]:
        def wanted(folder: str, names: list[str]) -> list[str]:
            return sorted(
                n for n in names if not (_is_clutter(n) or self.skip(Path(folder, n)))
            )

        def refuse(error: OSError) -> None:
            raise error

        for folder, folders, names in os.walk(root, onerror=refuse):
            folders[:] = wanted(folder, folders) if deep else []
            for name in wanted(folder, names):
                path = Path(folder, name)
                file = File(path.relative_to(root).parts, path)
                # A link could lead to one of the instructor's own files.
                if path.is_file() and (not path.is_symlink() or ".ipynb" in name):
                    yield file

    def opened(self, file: File, depth: int) -> list[File]:
        """Return the contents of a zip that holds notebooks, or else the file itself."""
        if not is_zip(file.name) or file.problem or depth >= MAX_ZIP_DEPTH:
            return [file]
        try:
            inside = self._unpack(file, depth)
        except UngradableError as error:
            return [File(file.parts, file.source, error)]
        return inside if any(each.is_notebook for each in inside) else [file]

    def _unpack(self, file: File, depth: int) -> list[File]:
        """Members are saved under numbers, so their names can do no harm and are all kept."""
        found: dict[tuple[str, ...], File] = {}
        try:
            archive = zipfile.ZipFile(file.source)
        except (OSError, ValueError, zipfile.BadZipFile, NotImplementedError) as error:
            raise _bad_zip(error) from error
        with archive:
            members = [
                (member, parts)
                for member in archive.infolist()
                if (parts := _parts_of(member)) and not any(map(_is_clutter, parts))
            ]
            size = sum(min(member.file_size, MAX_FILE_BYTES + 1) for member, _ in members)
            room = min(self._room, MAX_INNER_BYTES) if depth else self._room
            if size > room or len(members) > MAX_ZIP_MEMBERS:
                raise UngradableError(
                    "too_large",
                    f"The zip holds over {room // 10**6:,} MB or {MAX_ZIP_MEMBERS:,} files. "
                    "Unzip it, and grade the folder.",
                )
            self._room -= size
            for member, parts in members:
                while parts in found:  # a zip can hold one name twice
                    parts = (*parts[:-1], f"copy of {parts[-1]}")
                found[parts] = self._extract(archive, member, (*file.parts, *parts))
        return [each for key in sorted(found) for each in self.opened(found[key], depth + 1)]

    def _extract(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, parts: tuple[str, ...]
    ) -> File:
        source = self.scratch / str(next(self._numbers))
        if member.file_size > MAX_FILE_BYTES:
            message = f"The file is over {MAX_FILE_BYTES // 10**6} MB."
            return File(parts, source, UngradableError("too_large", message))
        try:
            with archive.open(member) as packed, source.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        except Exception as error:  # each kind of compression has errors of its own
            return File(parts, source, _bad_zip(error))
        return File(parts, source)


def _bad_zip(error: Exception) -> UngradableError:
    message = f"The zip is damaged or has a password ({type(error).__name__}). Get it again."
    return UngradableError("corrupt", message)


def _parts_of(member: zipfile.ZipInfo) -> tuple[str, ...]:
    name = member.filename
    if not member.flag_bits & 0x800 and not name.isascii():
        # macOS writes UTF-8 and does not say so.
        meant = name.encode("cp437", "replace").decode("utf-8", "replace")
        name = name if re.search("[?\ufffd]", meant) else meant
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(p.replace(":", "_") for p in parts if p.strip(".")) if parts[-1] else ()
