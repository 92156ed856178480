"""Sets the workbench up in `.venv`, and then runs, tests or checks it. It needs only Python itself.

On Windows: `py make.py run`. Elsewhere `make run` comes here.
"""

import argparse
import ctypes
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
OLDEST, NEWEST = "3.11", "3.14"

_PYTEST = ("pytest", "-q", "-n", "2", "--dist", "loadfile")
TARGETS: dict[str, list[tuple[str, ...]]] = {
    "setup": [],
    "run": [("authorship", "app")],
    "test": [(*_PYTEST, "-m", "not slow")],
    "test-slow": [(*_PYTEST, "-m", "slow")],
    "check": [("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",)],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    target = parser.parse_args().target
    set_up()
    if target not in ("setup", "run"):
        set_up_tools()
    for command in TARGETS[target]:
        _run(*command)


def set_up() -> None:
    if not _is_stale(".ready", ROOT / "requirements.txt", ROOT / "pyproject.toml"):
        return
    if lack := what_is_lacking():
        sys.exit(lack)
    print("Installing the workbench's libraries. This takes a few minutes.", flush=True)
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    _run("python", "-m", "pip", "install", "--quiet", "-r", "requirements.txt", "-e", ".")
    _run("authorship", "tagger", check=False)
    _run("python", "-m", "compileall", "-q", "authorship", "pages")
    _run("python", "scripts/compile.py")
    (VENV / ".ready").touch()


def set_up_tools() -> None:
    if _is_stale(".dev-ready", VENV / ".ready", ROOT / "requirements-dev.txt"):
        _run("python", "-m", "pip", "install", "--quiet", "-r", "requirements-dev.txt")
        (VENV / ".dev-ready").touch()


def what_is_lacking() -> str:
    """Said now, since the libraries' own messages would not name the cause."""
    oldest, newest = (tuple(map(int, version.split("."))) for version in (OLDEST, NEWEST))
    if not oldest <= tuple(sys.version_info[:2]) <= newest:
        command = f"py -{NEWEST} make.py run" if WINDOWS else f"python{NEWEST} make.py run"
        return (
            f"The workbench needs Python {OLDEST} to {NEWEST}. Install it from "
            f"https://www.python.org/downloads/latest/python{NEWEST}/ and then type: {command}"
        )
    if WINDOWS and not _loads("msvcp140.dll"):
        return (
            "The workbench needs Microsoft's Visual C++ runtime. Install it from "
            "https://aka.ms/vc14/vc_redist.x64.exe and try again."
        )
    return ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _is_stale(stamp: str, *sources: Path) -> bool:
    path = VENV / stamp
    return not path.exists() or any(source.stat().st_mtime > path.stat().st_mtime for source in sources)


def _run(program: str, *arguments: str, check: bool = True) -> None:
    programs = VENV / ("Scripts" if WINDOWS else "bin")
    subprocess.run([programs / program, *arguments], cwd=ROOT, check=check)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
