"""Results as one self-contained web page."""

from collections.abc import Iterable
from typing import BinaryIO

from karaka.document import Document
from karaka.records.options import WriteOptions
from karaka.views.html import PAGE_END, page_start, render_document, render_legend
from karaka.views.role_names import Rolesets


def document_html(doc: Document, options: WriteOptions, rolesets: Rolesets | None = None) -> str:
    return render_document(doc, options.kinds, rolesets)


def write_html(documents: Iterable[str], stream: BinaryIO, options: WriteOptions) -> None:
    heading = f'<h1>Events</h1>\n{render_legend()}\n<div class="documents">\n'
    stream.write((page_start("Events · Karaka") + heading).encode())
    count = 0
    for markup in documents:
        stream.write(markup.encode())
        count += 1
    total = f"{count:,} record{'s' * (count != 1)}, labelled by Karaka's model, which can be wrong."
    stream.write(f'</div>\n<p class="muted">{total}</p>\n{PAGE_END}'.encode())
