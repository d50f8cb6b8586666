"""Writes the scripts' types anew."""

from webui.schema.script_types import FOLDER, declarations

files = declarations()
for stale in set(FOLDER.glob("*.d.ts")) - files.keys():
    stale.unlink()
for path, text in files.items():
    path.write_text(text, encoding="utf-8", newline="\n")
