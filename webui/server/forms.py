"""Has Werkzeug read a multipart form whole, and in memory."""

from io import BytesIO
from math import ceil
from typing import IO

from flask import Request
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.formparser import FormDataParser, MultiPartParser

#: Bytes that are parsed at a time, at most.
PIECE = 64 << 10


class _Parser(FormDataParser):
    def _parse_multipart(
        self, stream: IO[bytes], mimetype: str, content_length: int | None, options: dict[str, str]
    ) -> tuple[IO[bytes], MultiDict[str, str], MultiDict[str, FileStorage]]:
        length = content_length or PIECE
        parser = MultiPartParser(
            # Its own choice for a large upload is a temporary file, which a full disk refuses.
            stream_factory=lambda *_sizes, **_names: BytesIO(),
            # Equal pieces. If one ends between the two closing dashes, Werkzeug 3.1.9 adds a
            # carriage return to the last field.
            buffer_size=ceil(length / ceil(length / PIECE)),
            max_form_memory_size=self.max_form_memory_size,
            max_form_parts=self.max_form_parts,
        )
        return stream, *parser.parse(stream, options.get("boundary", "").encode("ascii"), length)


class InMemoryRequest(Request):
    form_data_parser_class = _Parser
