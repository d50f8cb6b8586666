"""Run by the Python that has the wheel installed: is everything inside, and does it work?"""

import json
import subprocess
import sys
import sysconfig
import tempfile
from importlib.resources import files
from pathlib import Path

PACKAGES = ("engine", "vision", "webui", "sample_images")
#: Files that only people working on the project read.
NOT_SHIPPED = (".md", ".pot", ".d.ts", "biome.json", "jsconfig.json")


def check_contents(checkout: str) -> None:
    listing = subprocess.check_output(
        ["git", "ls-tree", "-rz", "--name-only", "HEAD", *PACKAGES], cwd=checkout, text=True
    )
    installed = Path(sysconfig.get_path("purelib"))
    shipped = [name for name in listing.split("\0") if name and not name.endswith(NOT_SHIPPED)]
    if missing := [name for name in shipped if not (installed / name).exists()]:
        sys.exit(f"Not in the wheel (see package-data in pyproject.toml): {', '.join(missing)}")


def check_reading() -> None:
    sample = min(str(f) for f in files("sample_images").iterdir() if f.name.endswith(".jpg"))
    rummy = Path(sysconfig.get_path("scripts"), "rummy")
    with tempfile.TemporaryDirectory() as data:
        command = [str(rummy), "read", "--json", "--data", data, sample]
        result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    # Status 1 is a verdict too: some samples show a mistake.
    if result.returncode not in (0, 1) or not result.stdout:
        sys.exit(f"rummy read ended with status {result.returncode}: {result.stdout}")
    reading = json.loads(result.stdout)
    if reading["status"] not in ("valid", "invalid"):
        sys.exit(f"The sample was not read: {result.stdout}")
    print(f"{Path(sample).name}: {reading['status']}, {len(reading['sets'])} sets")


if __name__ == "__main__":
    check_contents(sys.argv[1])
    check_reading()
