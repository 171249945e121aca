"""What a review's pages hold."""

import base64
import json
import zlib


def content_of(file):
    """Of one of the files in the folder `data`."""
    return json.loads(zlib.decompress(base64.b64decode(file.read_text().split('"')[3])))
