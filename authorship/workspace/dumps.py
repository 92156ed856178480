"""A file or folder that is searched where it lies, outside the workspace, and so can change at any time."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from authorship.errors import InputError, cause_of
from authorship.progress import Progress, silent

_BLOCK = 1 << 22


@dataclass(frozen=True)
class Snapshot:
    """What the disk says of a dump just now. Two are equal only if nothing was written in between."""

    path: Path
    files: tuple[tuple[Path, int, int, int], ...]
    """Each with its size, and the times at which its content and its entry last changed."""

    @classmethod
    def of(cls, path: Path) -> "Snapshot":
        """Hidden files in a folder, such as a file manager's, are never read and so do not count."""
        try:
            paths = sorted(path.rglob("[!.]*")) if path.is_dir() else [path]
            found = [(one, one.stat()) for one in paths if one.is_file()]
        except OSError as error:
            raise InputError(f"Cannot read {path}: {cause_of(error)}") from error
        if not found:
            raise InputError(f"There is no file at {path}. Check the path, or empty the box.")
        return cls(path, tuple((one, at.st_size, at.st_mtime_ns, at.st_ctime_ns) for one, at in found))

    def digest(self, progress: Progress = silent) -> str:
        """SHA-256 of a file, or of a folder's names and contents. A copy has the same."""
        whole, done, total = hashlib.sha256(), 0, sum(size for _, size, _, _ in self.files)
        for file, size, _, _ in self.files:
            if file != self.path:
                whole.update(ascii((file.relative_to(self.path).parts, size)).encode())
            try:
                with file.open("rb") as opened:
                    while block := opened.read(_BLOCK):
                        whole.update(block)
                        done += len(block)
                        progress(done / max(total, done), "Reading")
            except OSError as error:
                raise InputError(f"Cannot read {file}: {cause_of(error)}") from error
        return whole.hexdigest()
