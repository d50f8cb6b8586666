"""One profile for each child, in one SQLite file. Removing a child erases all that is theirs."""

from webui.storage.children.profiles import Child, refuse_without_hints
from webui.storage.children.store import Children

__all__ = ["Child", "Children", "refuse_without_hints"]
