"""Why a file could not be used as a photo."""

from enum import StrEnum


class PhotoErrorCode(StrEnum):
    """The kind of refusal, for programs."""

    NOT_A_PICTURE = "not_a_picture"
    DAMAGED = "damaged"
    TOO_LARGE = "too_large"


class PhotoProblem(StrEnum):
    """What the file really is. Each needs a sentence of its own for people."""

    EMPTY = "empty"
    PDF = "pdf"
    VIDEO = "video"
    ARCHIVE = "archive"
    TEXT = "text"
    UNSUPPORTED = "unsupported"  # a picture, but TIFF, camera raw, JPEG XL or the like
    UNKNOWN = "unknown"
    TRUNCATED = "truncated"
    CORRUPT = "corrupt"
    TOO_MANY_BYTES = "too_many_bytes"
    TOO_MANY_PIXELS = "too_many_pixels"
    LARGE_PROGRESSIVE = "large_progressive"  # a JPEG that cannot be decoded a strip at a time
    NO_MEMORY = "no_memory"


_CODES = {
    PhotoProblem.TRUNCATED: PhotoErrorCode.DAMAGED,
    PhotoProblem.CORRUPT: PhotoErrorCode.DAMAGED,
    PhotoProblem.TOO_MANY_BYTES: PhotoErrorCode.TOO_LARGE,
    PhotoProblem.TOO_MANY_PIXELS: PhotoErrorCode.TOO_LARGE,
    PhotoProblem.LARGE_PROGRESSIVE: PhotoErrorCode.TOO_LARGE,
    PhotoProblem.NO_MEMORY: PhotoErrorCode.TOO_LARGE,
}

_DESCRIPTIONS = {
    PhotoProblem.EMPTY: "is empty",
    PhotoProblem.PDF: "is a PDF, not a photo",
    PhotoProblem.VIDEO: "is a video, not a photo",
    PhotoProblem.ARCHIVE: "is a ZIP archive or a document, not a photo",
    PhotoProblem.TEXT: "is text, not a photo",
    PhotoProblem.UNSUPPORTED: "is a kind of picture that cannot be read; save it as JPEG",
    PhotoProblem.UNKNOWN: "is not a photo",
    PhotoProblem.TRUNCATED: "is a photo that is cut short",
    PhotoProblem.CORRUPT: "is a damaged photo",
    PhotoProblem.TOO_MANY_BYTES: "is larger than {limit} MB",
    PhotoProblem.TOO_MANY_PIXELS: "has more than {limit} megapixels",
    PhotoProblem.LARGE_PROGRESSIVE: "is a progressive JPEG of more than {limit} megapixels",
    PhotoProblem.NO_MEMORY: "needs more memory than this computer has free",
}


class PhotoError(ValueError):
    """A file that cannot be used as a photo."""

    def __init__(self, problem: PhotoProblem, limit: int | None = None) -> None:
        super().__init__(problem, limit)
        self.problem = problem
        self.code = _CODES.get(problem, PhotoErrorCode.NOT_A_PICTURE)
        #: The limit that a file too large went over: in MB or in megapixels, as `problem` says.
        self.limit = limit

    def __str__(self) -> str:
        return f"The file {_DESCRIPTIONS[self.problem].format(limit=self.limit)}."
