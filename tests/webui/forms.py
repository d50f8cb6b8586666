"""A form with a photo, byte by byte: `PART + photo + END`, sent with the headers `MULTIPART`."""

MULTIPART = {"Content-Type": "multipart/form-data; boundary=edge"}
PART = b'--edge\r\nContent-Disposition: form-data; name="photo"; filename="a.jpg"\r\n\r\n'
END = b"\r\n--edge--\r\n"
