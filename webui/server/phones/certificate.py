"""The self-signed certificate that makes a phone's browser hand over its camera.

It is kept, because each new one brings the browser's warning back. It is no authority: a phone
that trusts it trusts this one address, and nothing that its key might sign.
"""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from webui.storage.private_files import write_private

#: iOS refuses a certificate that lasts more than 825 days.
LIFETIME = timedelta(days=820)
#: A phone's clock may be behind the computer's.
BACKDATED = timedelta(days=1)
#: Long enough that it never runs out while the referee is running.
RENEWED_BEFORE = timedelta(days=30)
_FILE = Path("phone", "certificate.pem")


def certificate_for(host: str, data_folder: Path, now: datetime | None = None) -> Path:
    """A PEM file with a key and its certificate. One file, so the two are replaced together."""
    path = data_folder / _FILE
    name, now = _alternative_name(host), now or datetime.now(UTC)
    if not _still_fits(path, name, now):
        write_private(path, _new_pem(name, now))
    return path


def is_certified(host: str, data_folder: Path) -> bool:
    """Whether this is the address at which phones were last let in."""
    try:
        kept = x509.load_pem_x509_certificate((data_folder / _FILE).read_bytes())
        return _alternative_name(host) in _names(kept)
    except (OSError, ValueError, x509.ExtensionNotFound):
        return False


def _names(certificate: x509.Certificate) -> x509.SubjectAlternativeName:
    return certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode().lower())


def _still_fits(path: Path, name: x509.GeneralName, now: datetime) -> bool:
    try:
        pem = path.read_bytes()
        key = serialization.load_pem_private_key(pem, None)
        kept = x509.load_pem_x509_certificate(pem)
        names = _names(kept)
    except (OSError, ValueError, TypeError, UnsupportedAlgorithm, x509.ExtensionNotFound):
        return False
    in_date = kept.not_valid_before_utc <= now < kept.not_valid_after_utc - RENEWED_BEFORE
    return in_date and name in names and key.public_key() == kept.public_key()


def _new_pem(name: x509.GeneralName, now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key()
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Rummy Referee")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(public)
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - BACKDATED)
        .not_valid_after(now - BACKDATED + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([name]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(public), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(public), critical=False)
        .sign(key, hashes.SHA256())
    )
    encoding = serialization.Encoding.PEM
    secret = key.private_bytes(
        encoding, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return secret + certificate.public_bytes(encoding)
