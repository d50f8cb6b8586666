"""Reads a multipart form in memory, with the `multipart` package.

Werkzeug's own parser puts a large upload in a temporary file, which a full disk refuses. It
compiles patterns anew for every frame of a camera, and adds a carriage return to the last field
when a body is three bytes longer than a multiple of 64 KB (seen in 3.1.9).
"""

from typing import IO

from flask import Request
from multipart import MultipartParser, ParserLimitReached
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge
from werkzeug.formparser import FormDataParser


class _Parser(FormDataParser):
    def parse(
        self,
        stream: IO[bytes],
        mimetype: str,
        content_length: int | None,
        options: dict[str, str] | None = None,
    ) -> tuple[IO[bytes], MultiDict[str, str], MultiDict[str, FileStorage]]:
        if mimetype != "multipart/form-data":
            return super().parse(stream, mimetype, content_length, options)
        fields, files = MultiDict[str, str](), MultiDict[str, FileStorage]()
        boundary, most = (options or {}).get("boundary", ""), self.max_content_length
        assert most and self.max_form_memory_size
        try:
            for part in MultipartParser(stream, boundary, spool_limit=most, memory_limit=most):
                if part.filename is not None:
                    files.add(part.name, FileStorage(part.file, part.filename))
                elif part.size <= self.max_form_memory_size:
                    fields.add(part.name, part.value)
                else:
                    raise RequestEntityTooLarge
        except ParserLimitReached as error:
            raise RequestEntityTooLarge from error
        except ValueError as error:
            raise BadRequest from error
        return stream, fields, files


class InMemoryRequest(Request):
    form_data_parser_class = _Parser
