"""Names what a script or a style uses that one of the oldest supported browsers lacks.

    browser_support.py DATA FILE...

DATA is the data.json of MDN's browser-compat-data. A script may use a newer thing behind `?.` or
after asking for it with `in`, and a style inside `@supports`.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

#: webui/common/static/js/too-old.js turns away what is older.
OLDEST = {"safari": (15, 4), "safari_ios": (15, 4), "chrome": (108,), "firefox": (121,)}
#: Properties and at-rules without which a page only looks a little plainer.
TRIMMINGS = {"accent-color", "container-type", "hyphens", "page", "print-color-adjust", "text-wrap"}

#: What cannot be found by its name alone.
SYNTAX = {
    ".js": {
        "lookbehind": r"\(\?<[=!]",
        "an iterator's helper": r"\.(?:keys|values|entries)\(\)\.(?!next)\w+",
        "a static block": r"\bstatic \{",
        "import attributes": r"^import .* with \{",
    },
    ".css": {
        "a range in a media query": r"@media[^{]*[<>=]",
        "nesting": r"&|;[^;{}@]*\{",
        "a container unit": r"[0-9]cq(?:[whib]|min|max)\b",
        "a line-height unit": r"[0-9]r?lh\b",
        "subgrid": r"\bsubgrid\b",
        "overflow: clip": r"overflow[-xy]*: clip",
    },
}

Node = dict[str, Any]


def supported(node: Node, prefixed: bool = False) -> bool:
    def holds(statement: Node, oldest: tuple[int, ...]) -> bool:
        since = re.search(r"[0-9.]+", str(statement["version_added"]))
        hidden = {"flags", "alternative_name", "" if prefixed else "prefix"} & statement.keys()
        return bool(since and not hidden and tuple(map(int, since[0].split("."))) <= oldest)

    support = node["__compat"]["support"]
    return all(
        any(holds(one, oldest) for one in (said if isinstance(said, list) else [said]))
        for browser, oldest in OLDEST.items()
        for said in [support[browser]]
    )


def parts(node: Node) -> dict[str, Node]:
    return {name: part for name, part in node.items() if name != "__compat" and "__compat" in part}


def lacking(node: Node) -> set[str]:
    """Names with a maker's prefix are meant for one browser alone."""
    return {name for name, part in parts(node).items() if name[0] != "-" and not supported(part)}


def any_of(names: set[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(names))) + ")"


def script_patterns(data: Node) -> dict[str, str]:
    owners = parts(data["api"]) | parts(data["javascript"]["builtins"])
    there = {name: owner for name, owner in owners.items() if supported(owner)}
    missing = {(name, member) for name, owner in there.items() for member in lacking(owner)}
    # A value's type is not known here, so a method counts only if nothing old has its name.
    old = {member for owner in there.values() for member in parts(owner).keys() - lacking(owner)}
    methods = {member for name, member in missing if name != "Iterator"} - old
    objects = {"Navigator": "navigator", "Document": "document", "Window": "window"}
    members = {f"{objects.get(a, a)}.{b.removesuffix('_static')}" for a, b in missing}
    classes = {name for name in owners.keys() - there.keys() if name[0].isupper()}
    return {
        "a method": rf"\.{any_of(methods)}(?=\()",
        "a member": rf"\b{any_of(members)}\b(?!\?\.| \?\?)",
        "a class": rf"(?<=new ){any_of(classes)}\b|(?<![\w.]){any_of(classes)}(?=\.\w)",
    }


def style_patterns(data: Node) -> dict[str, str]:
    css = data["css"]
    missing = lacking(css["properties"]) - TRIMMINGS
    twinned = {name for name in missing if supported(css["properties"][name], prefixed=True)}
    functions = lacking(css["types"]) | lacking(css["types"]["color"])
    return {
        "a property": rf"(?<=[\s;{{]){any_of(missing - twinned)}(?=:)",
        "no -webkit- twin after": rf"(?<=[\s;{{])({any_of(twinned)}):(?![^}}]*-webkit-\1:)",
        "a function": rf"(?<![\w:-]){any_of(functions)}(?=\()",
        "a selector": rf"(?<=:){any_of(lacking(css['selectors']))}(?![\w-])",
        "an at-rule": rf"@{any_of(lacking(css['at-rules']) - TRIMMINGS)}(?![\w-])",
    }


def blanked(text: str, pattern: str) -> str:
    """Without what matches, and with every line in its place."""
    return re.sub(pattern, lambda match: "\n" * match[0].count("\n"), text, flags=re.DOTALL)


def faults(path: Path, patterns: dict[str, str]) -> Iterator[str]:
    text = blanked(path.read_text(encoding="utf-8"), r"/\*.*?\*/|(?<!\S)//[^\n]*")
    if path.suffix == ".css":
        text = blanked(text, r"@supports[^{]*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")
    elif re.search(r"^export ", text, re.MULTILINE):
        # Safari fails when two modules import one that waits: webkit.org/b/242740
        patterns = patterns | {"top-level await": r"^(?![\s}])(?:(?!async).)*\bawait\b"}
    for kind, pattern in patterns.items():
        for match in re.finditer(pattern, text, re.MULTILINE):
            if f'"{match[0].rpartition(".")[2]}" in ' not in text:
                line = text.count("\n", 0, match.end()) + 1
                yield f"{path}:{line}: {kind}: {' '.join(match[0].split())}"


def main(data_file: str, *files: str) -> int:
    data = json.loads(Path(data_file).read_bytes())
    patterns = {".js": script_patterns(data), ".css": style_patterns(data)}
    found = [
        fault
        for path in map(Path, files)
        for fault in faults(path, patterns[path.suffix] | SYNTAX[path.suffix])
    ]
    if found:
        print("Too new for Safari 15.4, Chrome 108 or Firefox 121:", *found, sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
