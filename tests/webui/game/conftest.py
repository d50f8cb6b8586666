"""A game to post to, rendered photos of it, and a player of its page."""

import json
from io import BytesIO

import pytest

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
AREA = [[0.01, 0.01], [0.99, 0.01], [0.99, 0.74], [0.01, 0.74]]


class Game:
    """A new game behind `send(method, path, fields)`, which gives a status and JSON."""

    def __init__(self, send, **fields):
        status, answer = send("POST", "/api/games", {"players": ["Ana", "Ben"], **fields})
        assert status == 201, answer
        self.id, self.send = answer["id"], send
        self.path = f"/api/games/{self.id}"

    def get(self, rest=""):
        status, answer = self.send("GET", self.path + rest, None)
        assert status == 200, answer
        return answer

    def post(self, route, expect=200, **fields):
        status, answer = self.send("POST", f"{self.path}/{route}", fields)
        assert status == expect, answer
        return answer

    def turn(self, table=None, expect=200, **fields):
        return self.post("turns", expect, table=table, **fields)

    def tap(self, claim, table=None, **fields):
        return self.post("taps", claim=claim, table=table, **fields)

    def answer(self, question, label=None, **fields):
        """Answers the open question, which must hold these words."""
        asked = self.get()["question"]
        assert question in asked["message"]
        if label:
            (fields["choice"],) = (
                one["value"] for one in asked["choices"] if one["label"] == label
            )
        return self.post("answers", question=asked["id"], **fields)

    @property
    def turns(self):
        return [line["message"] for line in self.get("/history")["history"]]

    @property
    def blamed(self):
        return [line["seat"] for line in self.get("/history").get("refused", [])]

    @property
    def racks(self):
        return [player["tiles"] for player in self.get()["players"]]


@pytest.fixture
def new_game(client):
    """Starts a game in this process, or on `server`. A field `photo` is sent as that file."""

    def send(method, path, fields):
        if photo := (fields or {}).pop("photo", None):
            form = {"json": json.dumps(fields), "photo": (BytesIO(photo), "table.jpg")}
            response = client.post(path, data=form)
        else:
            response = client.open(path, method=method, json=fields)
        return response.status_code, response.json

    def over_http(server):
        def send(method, path, fields):
            response, body = server.request(method, path, fields and json.dumps(fields))
            return response.status, json.loads(body)

        return send

    def start(server=None, **fields):
        return Game(over_http(server) if server else send, **fields)

    return start


@pytest.fixture
def abc(new_game):
    """Starts a game under way, in which A, B and C play in that order."""

    def start(table="", racks=(9, 9, 9), opened=(True, True, True), **fields):
        return new_game(players=list("ABC"), table=table, racks=racks, opened=opened, **fields)

    return start


@pytest.fixture(scope="session")
def area():
    return AREA


class Family:
    """Uses a page as people do."""

    def __init__(self, page):
        self.page = page
        self.dialog = page.get_by_role("dialog").last

    def button(self, name):
        scope = self.dialog if self.dialog.count() else self.page
        return scope.get_by_role("button", name=name, exact=True).locator("visible=true").first

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def hold(self, name):
        self.button(name).click(delay=1000)

    def answer(self, question, name, hold=False):
        self.page.get_by_role("dialog", name=question).wait_for()
        (self.hold if hold else self.tap)(name)

    def show(self, photo, control):
        """Taps a control that asks for a photo, and gives it one."""
        with self.page.expect_file_chooser() as chooser:
            control.click()
        chooser.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": photo})

    def until(self, outcome):
        """Waits for an outcome, meanwhile agreeing with the likeliest answer to any doubt."""
        doubt = self.page.locator("dialog .question")
        while True:
            outcome.or_(doubt).first.wait_for()
            if not doubt.count():
                return
            doubt.locator("button").first.click()

    def heading(self, text):
        self.until(self.page.get_by_role("heading", name=text, exact=True))

    def lay(self, *tiles, onto=None):
        """Lays tiles on the screen: as a new set, or one tile onto the set with that index."""
        scope = self.dialog if self.dialog.count() else self.page
        scope.locator(f'[data-key="{"new" if onto is None else f"add {onto}"}"]').click()
        for name in tiles:
            if name != "joker":
                self.tap(name.split()[0])
            self.dialog.locator(".picker").get_by_role("button", name=name, exact=True).click()
        if onto is None:
            self.tap("Done")

    def says(self, words):
        self.until(self.page.locator("#voice").get_by_text(words))

    def menu(self, *names):
        self.button("For grown-ups").press("Enter")
        self.tap(*names)

    def lay_on_screen(self):
        self.menu("The camera", "Lay out tiles")

    def seat(self, index):
        return self.page.locator(".seat").nth(index)

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= screen.width")


@pytest.fixture
def family(new_page):
    """Opens a page: `family(path, phone=True)`."""

    def open_page(path, phone=False, **options):
        page = new_page(**(PHONE if phone else {}), **options)
        page.goto(path)
        return Family(page)

    return open_page
