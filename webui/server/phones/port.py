"""The HTTPS port for phones: a second server for the same app, opened and closed at will."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, RLock, Thread

from flask import Flask

from webui.server.phones.addresses import lan_addresses, no_network
from webui.server.phones.certificate import certificate_for, is_certified
from webui.server.phones.invitation import Invitation
from webui.server.phones.network import is_remembered_network, remember_network
from webui.server.serving import Server, authority, listen, make_server
from webui.storage.phones import Devices
from webui.words.i18n import _
from webui.words.problems import Problem

_EVERY_INTERFACE = "0.0.0.0"
#: A laptop that has just woken needs a while to find its Wi-Fi.
RETRY_SECONDS = 3.0


class _HangingUp(Server):
    """A sleeping phone never answers TLS's goodbye, so this server does not wait for one."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


@dataclass(frozen=True, slots=True)
class _Serving:
    address: str
    port: int
    server: Server
    thread: Thread


class PhonePort:
    """Closed at first. With a `host` it listens only there; otherwise on one LAN address."""

    def __init__(
        self, app: Flask, port: int, host: str | None = None, *, any_port: bool = False
    ) -> None:
        """With `any_port`, a free port will do when `port` is taken."""
        self._app, self._port, self._host, self._any_port = app, port, host, any_port
        self._lock = RLock()
        self._serving: _Serving | None = None
        #: Set once there is no more reason to reopen unasked.
        self._settled = Event()
        self.invitation = Invitation()
        self.devices = Devices(app.config["DATA_FOLDER"])
        app.extensions["phone_port"] = self

    def addresses(self) -> list[str]:
        """Those that a link can name, the likeliest first."""
        return [self._host] if self._host and self._host != _EVERY_INTERFACE else lan_addresses()

    @property
    def address(self) -> str | None:
        """None when closed, and when the computer has since moved to another network."""
        serving = self._serving
        return serving.address if serving and serving.address in self.addresses() else None

    @property
    def link(self) -> str | None:
        with self._lock:
            if self._serving is None or self.address is None:
                return None
            where = authority(self._serving.address, self._serving.port)
            return f"https://{where}/pair/{self.invitation.token}"

    def open(self, address: str | None = None) -> None:
        """Listen at one of `addresses()`, by default the present one or else the likeliest."""
        with self._lock:
            address = self._chosen(address or self.address)
            if address == self.address:
                return
            self._stop_serving()
            self.devices.shut_out = False
            listener = self._listen(self._host or address)
            try:
                pem = certificate_for(address, self._app.config["DATA_FOLDER"])
                remember_network(address, self._app.config["DATA_FOLDER"])
            except Problem:
                listener.close()
                raise
            server = _HangingUp(make_server(self._app, ssl_certfile=pem).config)
            server.config.load()  # reads the certificate now, before anything can replace it
            thread = Thread(target=server.run, args=[[listener]], name="phones", daemon=True)
            self._serving = _Serving(address, listener.getsockname()[1], server, thread)
            thread.start()
            self._settled.set()

    def reopen(self) -> None:
        """Let paired phones back in: now, or as soon as the computer has joined their network."""

        def keep_trying() -> None:
            while not self._settled.wait(RETRY_SECONDS):
                self._try_reopening()

        self._try_reopening()
        Thread(target=keep_trying, name="reopening", daemon=True).start()

    def _try_reopening(self) -> None:
        """Never at another address, nor behind another router: it may be a stranger's Wi-Fi."""
        with self._lock, suppress(Problem):
            if self._settled.is_set() or self.devices.shut_out or not self.devices.all():
                self._settled.set()
                return
            folder = self._app.config["DATA_FOLDER"]
            for address in self.addresses():
                if is_certified(address, folder) and is_remembered_network(address, folder):
                    self.open(address)

    def shut_out(self) -> None:
        """Close, and stay closed at later starts."""
        self.close()
        self.devices.shut_out = True

    def close(self) -> None:
        self._settled.set()
        self._stop_serving()

    def _stop_serving(self) -> None:
        with self._lock:
            serving, self._serving = self._serving, None
            if serving:
                serving.server.should_exit = True
                serving.thread.join()
                self.invitation.renew()

    def _chosen(self, wanted: str | None) -> str:
        addresses = self.addresses()
        if not addresses:
            raise no_network()
        if wanted and wanted not in addresses:
            raise Problem("bad_host", _("{host} is not an address of this computer.", host=wanted))
        return wanted or addresses[0]

    def _listen(self, host: str) -> socket.socket:
        try:
            return listen(self._port, host)
        except Problem as problem:
            if self._any_port:
                return listen(0, host)
            if problem.code == "port_in_use":
                message = _(
                    "Port {port}, for phones, is in use. Start again with another --port.",
                    port=self._port,
                )
                raise Problem(problem.code, message, problem.status) from problem
            raise
