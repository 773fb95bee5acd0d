"""segment.py LIBRARY TEXT: prints the text's words, with nothing but ctypes."""

import sys
from ctypes import CDLL, Structure, byref, c_char, c_int32, c_size_t, c_uint32, c_void_p, sizeof


class Error(Structure):
    _fields_ = (("status", c_int32), ("message", c_char * 508))


class Token(Structure):
    _fields_ = (("start", c_uint32), ("end", c_uint32), ("rest", c_char * 16))


class Result(Structure):
    _fields_ = (("size", c_size_t), ("tokens", c_size_t), ("rest", c_size_t * 3))


def segment(library: CDLL, text: bytes) -> list[str]:
    segmenter, error = c_void_p(), Error()
    if library.hmm_segmenter_create(None, None, byref(segmenter), byref(error)):
        raise RuntimeError(error.message.decode())
    # There is never more than a word for each byte.
    length, tokens, result = c_size_t(len(text)), (Token * len(text))(), Result(sizeof(Result))
    outputs = (tokens, length, None, c_size_t(-1), byref(result))
    status = library.hmm_segment(segmenter, text, length, None, *outputs, None, byref(error))
    library.hmm_segmenter_free(segmenter)
    if status:
        raise RuntimeError(error.message.decode())
    return [text[token.start : token.end].decode() for token in tokens[: result.tokens]]


if __name__ == "__main__":
    print(*segment(CDLL(sys.argv[1]), sys.argv[2].encode()))
