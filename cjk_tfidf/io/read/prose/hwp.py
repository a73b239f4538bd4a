"""Binary HWP 5, which python-hwpx converts to the XML of HWPX."""

import re
import zlib
from io import BytesIO

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import limits
from cjk_tfidf.io.read.archives import ENCRYPTED, OLE_SIGNATURE, ZIP_SIGNATURE, damaged
from cjk_tfidf.io.read.files import BUFFER_BYTES, File
from cjk_tfidf.io.read.formats import needing_extra
from cjk_tfidf.io.read.prose.office import read_hwpx
from cjk_tfidf.io.read.prose.paragraphs import paragraphs

KIND = "an HWP file"
_REFUSALS = {
    "hwp5-password": ENCRYPTED,
    "hwp5-drm": "is locked by DRM. Have it released, or save it as PDF in Hancom Office.",
    "hwp5-distribution": "is a distribution copy (배포용 문서), whose text is encrypted. Print it to PDF.",
    "hwp5-limit-exceeded": "has more records than the limit of its reader. Split it, or save it as HWPX.",
}


def read_hwp(file: File) -> str:
    """Either kind of Hancom file, as each often has the other's extension."""
    if file.head.startswith(ZIP_SIGNATURE):
        return read_hwpx(file)
    if file.head.startswith(b"HWP Document File V"):
        raise InputError("is in the format of HWP 97 or earlier. Save it as HWPX in Hancom Office.")
    if not file.head.startswith(OLE_SIGNATURE):
        raise damaged(KIND)
    with needing_extra():
        from hwpx.hwp5.package import convert

    limits.check_size(len(data := file.seekable().read(limits.HWP_BYTES + 1)), limits.HWP_BYTES)
    try:
        _check_sizes(data)
        parts = convert(data).files
    except (InputError, MemoryError):
        raise
    except Exception as error:  # damage may surface anywhere in the converter
        refusal = _REFUSALS.get(getattr(error, "code", ""))
        raise (InputError(refusal) if refusal else damaged(KIND)) from error
    sections = [xml for name, xml in parts.items() if re.fullmatch(r"Contents/section\d+\.xml", name)]
    return "\n".join(filter(None, (paragraphs(BytesIO(xml)) for xml in sections)))


def _check_sizes(data: bytes) -> None:
    """The converter unpacks every stream at once, pictures too, and bounds only each one alone."""
    from hwpx.hwp5.cfb import CompoundFile

    compound = CompoundFile(data)
    pictures, records = limits.Allowance(limits.HWP_BYTES), limits.Allowance(limits.HWP_RECORD_BYTES)
    for path in compound.stream_paths():
        allowance, rest = pictures if path.startswith("BinData/") else records, compound.read(path)
        allowance.spend(len(rest))
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        try:
            while not inflater.eof and (block := inflater.decompress(rest, 64 * BUFFER_BYTES)):
                allowance.spend(len(block))
                rest = inflater.unconsumed_tail
        except zlib.error:  # it is stored as it is
            continue
