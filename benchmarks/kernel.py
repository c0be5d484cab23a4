"""Copies of the package with the scorer's kernel compiled or plain, however it is installed."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def copy_package(folder: Path, *, compiled: bool) -> Path:
    """Give a folder from which to import a fresh copy of the sources."""
    package = folder / "spacy_acromine"
    left_out = shutil.ignore_patterns("data", "__pycache__", "*.so", "*.pyd")
    shutil.copytree(ROOT / package.name, package, ignore=left_out)
    (package / "data").symlink_to(ROOT / package.name / "data")
    if compiled:
        command = [sys.executable, str(ROOT / "setup.py"), "-q", "build_ext", "--inplace"]
        subprocess.run(command, cwd=folder, check=True)
    return folder
