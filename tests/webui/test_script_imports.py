"""For scripts and styles, what import-linter is for Python."""

import posixpath
import re
from pathlib import Path

import webui

PACKAGE = Path(webui.__file__).parent
FOLDERS = {path.name: path for path in [PACKAGE / "common", *(PACKAGE / "features").iterdir()]}
#: An import of a neighbour, or any address of a static file. A placeholder ends the match.
REFERENCE = re.compile(r"""(?:from |import ?\(?)["'](\.[^"']+)|["'`(](/static/[\w./-]+)""")


def references():
    """Each with the folder and the file that it stands in."""
    for name, folder in FOLDERS.items():
        for path in folder.rglob("*"):
            if path.suffix in (".js", ".css", ".html"):
                here = f"/static/{name}/" + "/".join(path.relative_to(folder).parts[1:-1])
                for relative, absolute in REFERENCE.findall(path.read_text(encoding="utf-8")):
                    yield name, path, absolute or posixpath.normpath(f"{here}/{relative}")


def test_a_folder_uses_only_its_own_files_and_common_ones():
    found = list(references())
    assert len(found) > 100
    assert [one for one in found if one[2].split("/")[2] not in (one[0], "common")] == []


def test_every_file_that_is_named_exists():
    def exists(address):
        _root, _static, name, *rest = address.split("/")
        return FOLDERS[name].joinpath("static", *rest).exists()

    assert [one for one in references() if not exists(one[2])] == []
