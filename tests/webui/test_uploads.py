"""Photos with odd names, past the limits and in crowds, through the real server and command."""

import http.client
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from time import monotonic, sleep

import pytest
from PIL import Image

from tests.vision.test_photo_errors import claiming
from tests.webui.forms import END, MULTIPART, PART
from vision import Reader
from webui.server.pool import MAX_WAITING, Pool

PHOTO_ROUTES = ["/api/read", "/api/boxes", "/api/boxes/corrections", "/api/reports"]
ODD_NAMES = ["TABLE.JPG", "really a jpeg.png", "mesa de Zoë, año 6 (1).heic", "no-extension"]


def multipart(photo, name="a.jpg"):
    parts = {'"name"': b"Oma", '"labels"': b"{}", f'"photo"; filename="{name}"': photo}
    head = "--edge\r\nContent-Disposition: form-data; name={}\r\n\r\n"
    body = b"".join(head.format(field).encode() + data + b"\r\n" for field, data in parts.items())
    return body + b"--edge--\r\n"


def upload(server, path, photo, name="a.jpg"):
    response, data = server.request("POST", path, multipart(photo, name), MULTIPART)
    return response.status, json.loads(data)


def test_the_command_reads_a_photo_whatever_its_name(rummy, samples, tmp_path):
    sample = samples["first-sets.jpg"]["path"]
    copies = [shutil.copy(sample, tmp_path / name) for name in ODD_NAMES]
    clean, *others = map(json.loads, rummy("read", "--json", sample, *copies).stdout.splitlines())
    assert clean["sets"]
    assert [(one["photo"], one["sets"]) for one in others] == [
        (str(copy), clean["sets"]) for copy in copies
    ]


def test_the_server_reads_a_photo_whatever_its_name_and_keeps_none(server, samples):
    photo = samples["first-sets.jpg"]["path"].read_bytes()
    clean = upload(server, "/api/read", photo)[1]["sets"]
    assert clean
    for name in [*ODD_NAMES, "../<b>{up}%s.jpg"]:
        _status, reading = upload(server, "/api/read", photo, name)
        assert (reading["photo"], reading["sets"]) == (name, clean)
    assert not [*server.data.rglob("*.jpg"), *server.data.parent.glob("*.jpg")]


def test_a_form_is_read_alike_wherever_its_end_falls(app):
    Image.new("RGB", (64, 48)).save(frame := BytesIO(), "JPEG")
    field = b'\r\n--edge\r\nContent-Disposition: form-data; name="follow"\r\n\r\nfalse'
    head, tail, client = PART + frame.getvalue(), field + END, app.test_client()
    for over in range(len(tail) + 2):
        body = head.ljust((64 << 10) + over - len(tail)) + tail
        answer = client.post("/api/live/table/frames?device=a", data=body, headers=MULTIPART)
        assert answer.status_code == 200, (over, answer.json)


@pytest.mark.parametrize("path", PHOTO_ROUTES)
def test_every_photo_route_holds_the_limits(server, path):
    for photo, limit in {
        claiming("JPEG", 15000, 14001): 210,
        claiming("PNG", 8000, 8001): 64,
    }.items():
        status, answer = upload(server, path, photo)
        assert (status, answer["message"]) == (413, f"a.jpg has more than {limit} megapixels.")
    announced = {**MULTIPART, "Content-Length": str(60 << 20)}
    assert server.request("POST", path, None, announced)[0].status == 413


def test_no_route_fails_on_deep_or_endless_json(app, server):
    urls = app.url_map.bind("")
    for rule in app.url_map.iter_rules():
        for method in rule.methods & {"POST", "PUT"}:
            path = urls.build(rule.endpoint, dict.fromkeys(rule.arguments, 1), method)
            for body in (b"[" * 60_000, b'{"a":' * 13_000, b"{}".ljust(70_000)):
                response, data = server.request(method, path, iter([body]))
                assert 400 <= response.status < 500, (path, body[:9])
                assert json.loads(data)["message"]


def test_a_crowd_of_photos_is_bounded_and_pages_still_come(app, serve):
    app.extensions["readers"] = pool = Pool(Reader, size=1)
    port = serve(app)

    def ask(method, path, body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", port, 60)) as connection:
            connection.request(method, path, body, MULTIPART)
            response = connection.getresponse()
            return response.status, response.getheader("Retry-After")

    photo = ("POST", "/api/read", multipart(b"%PDF-1.7"))
    with ThreadPoolExecutor(MAX_WAITING) as threads, pool.borrow():
        waiting = [threads.submit(ask, *photo) for _ in range(MAX_WAITING)]
        deadline = monotonic() + 60
        while pool.waiting < MAX_WAITING and monotonic() < deadline:
            sleep(0.01)
        assert ask(*photo) == (503, "2")
        assert ask("GET", "/") == (200, None)
    assert {one.result() for one in waiting} == {(400, None)}
