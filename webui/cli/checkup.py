"""Tries each thing that the referee needs on this computer, and says how to cure what fails.

Each check imports what it tries, so that one broken package does not stop the others.
"""

import json
import platform
import shutil
import webbrowser
from collections import Counter
from collections.abc import Callable, Iterator
from contextvars import copy_context
from dataclasses import dataclass
from enum import StrEnum
from http import HTTPStatus
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter

from webui.storage.boxes import Shelf
from webui.words.i18n import _
from webui.words.problems import Problem

SAMPLE = "first-sets.jpg"
#: The share of the sample's tiles that a sound install reads right at the very least.
SOUND_SHARE = 0.5
TESSERACT_SECONDS = 10
VISUAL_CPP = "https://aka.ms/vs/17/release/vc_redist.x64.exe"


class Health(StrEnum):
    WORKS = "works"
    #: Games can be played without it.
    LIMITED = "limited"
    BROKEN = "broken"


Result = tuple[Health, str]


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    health: Health
    message: str


def checkup(data_folder: Path, port: int) -> Iterator[Finding]:
    checks: dict[str, tuple[str, Callable[[], Result]]] = {
        "python": ("Python", _python),
        "reading": (_("Reading tiles"), _reading),
        "heic": (_("iPhone photos"), _heic),
        "tesseract": ("Tesseract", _tesseract),
        "data": (_("Data folder"), lambda: _data(data_folder)),
        "boxes": (_("Learned tiles"), lambda: _boxes(Shelf(data_folder))),
        "page": (_("The page"), lambda: _page(port)),
        "browser": (_("Browser"), _browser),
        "phone": (_("Phone"), _phone),
    }
    for name, (title, check) in checks.items():
        try:
            health, message = check()
        except Exception as error:  # a broken install can raise anything, and that is the finding
            cause = " ".join(str(error).split()) or type(error).__name__
            health = Health.BROKEN
            message = _(
                "This does not work ({cause}). Install again: delete .venv and start run.py.",
                cause=cause,
            )
        yield Finding(name, health, f"{title}: {message}")


def _python() -> Result:
    return Health.WORKS, f"{platform.python_version()}, {platform.system()} {platform.machine()}"


def _reading() -> Result:
    from vision import Reader, load_photo

    samples, reader = files("sample_images"), Reader()
    sets = json.loads((samples / "labels.json").read_bytes())[SAMPLE]["sets"]
    there = Counter(" ".join(sets).split())
    started = perf_counter()
    layout = reader.read(load_photo((samples / SAMPLE).read_bytes()))
    ms = round((perf_counter() - started) * 1000)
    right = (there & Counter(str(seen.tile) for row in layout.sets for seen in row.tiles)).total()
    message = _(
        "{right} of a sample's {total} tiles read right, in {ms} ms.",
        right=right,
        total=there.total(),
        ms=ms,
    )
    if right < SOUND_SHARE * there.total():
        raise ValueError(message)
    health, note = _runtime()
    return health, f"{message} {note}".strip()


def _runtime() -> Result:
    from vision import onnx_runtime_fault

    fault = onnx_runtime_fault()
    if fault is None:
        return Health.WORKS, ""
    if isinstance(fault, ModuleNotFoundError) and fault.name == "onnxruntime":
        return Health.WORKS, _("Without ONNX Runtime, OpenCV reads them, a little more slowly.")
    message = _(
        "ONNX Runtime does not load ({cause}), so OpenCV reads them, a little more slowly.",
        cause=" ".join(str(fault).split()),
    )
    if platform.system() == "Windows":
        cure = _(
            "To cure that, install Microsoft's Visual C++ Redistributable: {address}",
            address=VISUAL_CPP,
        )
        message += f" {cure}"
    return Health.LIMITED, message


def _heic() -> Result:
    import pillow_heif
    from PIL import Image

    from vision import load_photo

    pillow_heif.from_pillow(Image.new("RGB", (64, 64))).save(file := BytesIO())
    load_photo(file.getvalue())
    return Health.WORKS, _("HEIC files can be read.")


def _tesseract() -> Result:
    if shutil.which("tesseract") is None:
        return Health.LIMITED, _(
            "Not installed, and not needed. Install it for a second opinion on unsure numbers."
        )
    import pytesseract
    from PIL import Image, ImageDraw

    page = Image.new("L", (160, 96), "white")
    ImageDraw.Draw(page).text((24, 16), "345", font_size=48)
    try:
        read = pytesseract.image_to_string(page, config="--psm 6", timeout=TESSERACT_SECONDS)
    except (RuntimeError, OSError, ValueError):
        read = ""
    if "345" not in read:
        return Health.LIMITED, _(
            "It is installed but does not work. Tiles are read without it. Install it again."
        )
    return Health.WORKS, _("It gives a second opinion on unsure numbers.")


def _data(folder: Path) -> Result:
    try:
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        with TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"rummy")
    except OSError as error:
        cause = _("{name} cannot be written: {cause}.", name=folder, cause=error.strerror)
        return Health.BROKEN, cause + " " + _("Choose another folder with --data.")
    return _stored(folder)


def _stored(folder: Path) -> Result:
    from webui.storage.children import Children
    from webui.storage.database import Database
    from webui.storage.games.store import Store
    from webui.storage.household import HouseholdStore

    try:
        for path in sorted(folder.glob("*.sqlite3")):
            Database(path, ()).check()
        Children(folder, read_only=True).all()
        HouseholdStore(folder, read_only=True).load()
        _whole, damaged = Store(folder, read_only=True).latest()
    except Problem as problem:
        return Health.BROKEN, problem.message
    if damaged:
        return Health.LIMITED, " ".join(game.message for game in damaged)
    return Health.WORKS, str(folder)


def _boxes(shelf: Shelf) -> Result:
    names = [label.name for label in shelf.labels()]
    try:
        for name in names:
            shelf.box(name)
    except Problem as problem:
        return Health.LIMITED, problem.message
    if unreadable := shelf.unreadable():
        message = _("{name} cannot be read. Delete it, and learn again.", name=unreadable[0])
        return Health.LIMITED, message
    if not names:
        advice = _("None yet. If tiles are misread, use “Learn my tiles” under “For grown-ups”.")
        return Health.WORKS, advice
    return Health.WORKS, ", ".join(names)


def _page(port: int) -> Result:
    from webui.server.app import create_app
    from webui.server.serving import listen

    with TemporaryDirectory() as scratch:
        # In a context of its own, because a request sets the language.
        client = create_app(Path(scratch)).test_client()
        status = copy_context().run(client.get, "/").status_code
    if status != HTTPStatus.OK:
        raise ValueError(f"HTTP {status}")
    try:
        listen(port).close()
    except Problem as problem:
        return Health.LIMITED, problem.message
    return Health.WORKS, _("It can be served on port {port}.", port=port)


def _browser() -> Result:
    try:
        webbrowser.get()
    except webbrowser.Error:
        return Health.LIMITED, _("None found. Open the address that the referee prints yourself.")
    return Health.WORKS, _("The page opens by itself. Try the camera and the voice there.")


def _phone() -> Result:
    from webui.server.phones.addresses import lan_addresses, no_network
    from webui.server.phones.certificate import certificate_for

    addresses = lan_addresses()
    if not addresses:
        return Health.LIMITED, no_network().message
    with TemporaryDirectory() as scratch:
        certificate_for(addresses[0], Path(scratch))
    message = _("It will look for this computer at {address}.", address=addresses[0])
    return Health.WORKS, message
