import json
import socket

import pytest


@pytest.fixture
def doctor(rummy):
    def run(*arguments, port=0):
        result = rummy("doctor", "--json", "--port", port, *arguments)
        lines = map(json.loads, result.stdout.splitlines())
        return result.exit_code, {
            line["check"]: (line["status"], line["message"]) for line in lines
        }

    return run


def test_a_sound_install_gets_a_line_for_each_thing_and_keeps_its_folder(rummy, tmp_path):
    result = rummy("doctor", "--port", 0, "--language", "nl")
    lines = result.stdout.splitlines()
    assert lines[1].startswith("✓ Tegels lezen: ")
    assert "netwerk" in lines[-1] or "zoekt deze computer" in lines[-1]
    assert (result.exit_code, len(lines)) == (0, 9)
    assert list(tmp_path.iterdir()) == []


def test_what_is_lacking_gets_its_cure_and_is_no_failure(doctor, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("ifaddr.get_adapters", list)
    (tmp_path / "data" / "boxes").mkdir(parents=True)
    (tmp_path / "data" / "boxes" / "a.box").touch()
    with socket.create_server(("127.0.0.1", 0)) as busy:
        status, found = doctor(port=busy.getsockname()[1])
    cures = {"tesseract": "Install it", "phone": "Wi-Fi", "page": "--port", "boxes": "Delete it"}
    for check, cure in cures.items():
        assert found[check][0] == "limited"
        assert cure in found[check][1]
    assert status == 0


def test_what_is_broken_does_not_stop_the_other_checks(doctor, tmp_path, monkeypatch):
    def no_weights():
        raise FileNotFoundError("finder.onnx\nis gone")

    monkeypatch.setattr("vision.Reader", no_weights)
    (tmp_path / "file").touch()
    status, found = doctor("--data", tmp_path / "file" / "data")
    assert [check for check, (health, _) in found.items() if health == "broken"] == [
        "reading",
        "data",
    ]
    assert "(finder.onnx is gone). Install again" in found["reading"][1]
    assert "--data" in found["data"][1]
    assert status == 1


def test_windows_is_told_what_onnx_runtime_lacks(doctor, monkeypatch):
    monkeypatch.setattr("vision.onnx_runtime_fault", lambda: ImportError("DLL load failed"))
    monkeypatch.setattr("platform.system", lambda: "Windows")
    status, found = doctor()
    assert (status, found["reading"][0]) == (0, "limited")
    assert "install Microsoft's Visual C++ Redistributable" in found["reading"][1]
