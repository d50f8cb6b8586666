"""The certificate, the choice of address, the list of devices and the slowing of guesses."""

import stat
import sys
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID
from ifaddr import IP, Adapter

from webui.server.phones.addresses import likeliest_first
from webui.server.phones.certificate import certificate_for
from webui.server.phones.invitation import Invitation
from webui.storage.phones import Devices
from webui.words.problems import Problem

NOW = datetime(2030, 1, 1, tzinfo=UTC)
#: The sample of the stored format, with the digest of the secret "abc".
FORMAT_1 = """{"format": 1, "devices": [{"id": "0123456789abcdef", "kind": "iPhone",
"paired": "2030-01-01T00:00:00+00:00",
"digest": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}]}"""


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("192.168.1.20", x509.IPAddress(ip_address("192.168.1.20"))),
        ("::1", x509.IPAddress(ip_address("::1"))),
        ("Laptop.local", x509.DNSName("laptop.local")),
    ],
)
def test_the_certificate_is_what_ios_asks_for(tmp_path, host, name):
    path = certificate_for(host, tmp_path, NOW)
    made = x509.load_pem_x509_certificate(path.read_bytes())
    extension = made.extensions.get_extension_for_class
    assert list(extension(x509.SubjectAlternativeName).value) == [name]
    assert list(extension(x509.ExtendedKeyUsage).value) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert not extension(x509.BasicConstraints).value.ca
    assert made.signature_hash_algorithm.name == "sha256"
    assert made.not_valid_before_utc < NOW
    assert made.not_valid_after_utc - made.not_valid_before_utc < timedelta(days=825)
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("host", "days", "kept"),
    [
        ("10.0.0.2", 700, True),
        ("10.0.0.3", 0, False),
        ("10.0.0.2", 800, False),
        ("10.0.0.2", -5, False),
    ],
)
def test_the_certificate_is_kept_while_it_fits(tmp_path, host, days, kept):
    first = certificate_for("10.0.0.2", tmp_path, NOW).read_bytes()
    assert (certificate_for(host, tmp_path, NOW + timedelta(days)).read_bytes() == first) is kept


def test_a_damaged_certificate_is_made_again(tmp_path):
    path = certificate_for("10.0.0.2", tmp_path)
    path.write_bytes(path.read_bytes()[:300])
    assert x509.load_pem_x509_certificate(certificate_for("10.0.0.2", tmp_path).read_bytes())


def test_the_home_network_comes_first():
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Bluetooth": "169.254.3.4",
        "eth1": ("fe80::1", 0, 2),
        "eth0": "203.0.113.9",
        "en0": "10.0.0.7",
    }
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in interfaces.items()]
    assert likeliest_first(adapters) == ["10.0.0.7", "203.0.113.9", "192.168.56.1", "172.17.0.1"]


def stored(folder, text):
    (folder / "phone").mkdir()
    (folder / "phone" / "devices.json").write_text(text)
    return Devices(folder)


def test_devices_of_format_1_stay_paired_until_too_many_follow(tmp_path, monkeypatch):
    devices = stored(tmp_path, FORMAT_1)
    newest = devices.add("Mozilla/5.0 (Linux; Android 15)")
    assert [device.kind for device in devices.all()] == ["iPhone", "Android"]
    assert [devices.knows(secret) for secret in ("abc", newest, "abd")] == [True, True, False]
    monkeypatch.setattr("webui.storage.phones.MAX_DEVICES", 2)
    devices.add("")
    assert [devices.knows(secret) for secret in ("abc", newest)] == [False, True]


@pytest.mark.parametrize("text", ["", "[]", FORMAT_1[:-9], '{"format": 1, "devices": [3]}'])
def test_a_damaged_list_lets_nobody_in_and_pairing_mends_it(tmp_path, text):
    devices = stored(tmp_path, text)
    assert not devices.knows("abc")
    assert devices.knows(devices.add(""))


def test_a_newer_list_is_not_overwritten(tmp_path):
    with pytest.raises(Problem, match="newer"):
        stored(tmp_path, '{"format": 2}').add("")


def test_guessing_gets_slower_for_the_guesser_alone():
    now = 0
    invitation = Invitation(lambda: now)

    def refusal(token):
        with pytest.raises(Problem) as caught:
            invitation.check(token, "guesser")
        return caught.value

    assert {refusal("é").code for _ in range(4)} == {"wrong_link"}
    waits = []
    for _ in range(8):
        assert refusal("wrong").code == "wrong_link"
        waits.append(refusal(invitation.token).retry_after)
        invitation.check(invitation.token, "someone else")
        now += waits[-1]
    assert waits == [1, 2, 4, 8, 16, 32, 60, 60]
    invitation.check(invitation.token, "guesser")
