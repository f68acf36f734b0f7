#!/usr/bin/python3
"""Compares the command's frames with a folder of reference frames: conform.py COMMAND SHARED FOLDER"""
import importlib.util
import shlex
import subprocess
import sys
from pathlib import Path

SKIPPED = 77

command, shared, name = sys.argv[1:]
tool, folder = Path(shared, "tools", "conform.py"), Path(shared, name)
missing = [str(path) for path in (tool, folder) if not path.exists()]
missing += [module for module in ("numpy", "PIL") if not importlib.util.find_spec(module)]
if missing:
    print("skipped for want of", ", ".join(missing))
    sys.exit(SKIPPED)
sys.exit(subprocess.call([sys.executable, tool, shlex.join([command, "render"]), folder]))
