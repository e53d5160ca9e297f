"""The smallest files of each kind."""

import io
import zipfile

from arro3.core import Array, DataType, Table
from arro3.io import write_parquet

OFFICE = "http://schemas.openxmlformats.org"


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


def docx(*paragraphs):
    body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in paragraphs)
    root = f'<w:document xmlns:w="{OFFICE}/wordprocessingml/2006/main">'
    return zipped({"word/document.xml": f"{root}<w:body>{body}</w:body></w:document>"})


def xlsx(*rows):
    def links(kind, target):
        return (
            f'<Relationships xmlns="{OFFICE}/package/2006/relationships"><Relationship Id="a" '
            f'Type="{OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
            "</Relationships>"
        )

    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    book = f'<workbook xmlns:r="{OFFICE}/officeDocument/2006/relationships">'
    return zipped(
        {
            "_rels/.rels": links("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'{book}<sheets><sheet name="A" r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": links("worksheet", "worksheets/a.xml"),
            "xl/worksheets/a.xml": f"<worksheet><sheetData>{data}</sheetData></worksheet>",
        }
    )


def epub(*chapters):
    order = range(len(chapters))
    items = "".join(f'<item id="c{at}" href="part%20{at}.xhtml"/>' for at in reversed(order))
    spine = "".join(f'<itemref idref="c{at}"/>' for at in order)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="b/c.opf"/></container>',
            "b/c.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"b/part {at}.xhtml": f"<p>{chapters[at]}</p>" for at in order},
        }
    )


def pdf(*pages):
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for lines in pages:
        ink = "BT /F 12 Tf 14 TL 50 750 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {font}>>>>>>",
            f"<</Length {len(ink)}>>stream\n{ink}\nendstream",
        ]
    body = "".join(f"{at} 0 obj\n{text}\nendobj\n" for at, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("cp1252")


def parquet(*texts):
    content = io.BytesIO()
    table = Table.from_pydict({"text": Array(list(texts), DataType.string())})
    write_parquet(table, content, compression="zstd(1)")
    return content.getvalue()
