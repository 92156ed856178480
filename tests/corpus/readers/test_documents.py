import io
import shutil
import sys
import textwrap
import zipfile

import pytest

from authorship.corpus import reasons
from authorship.corpus.reading import ColumnError, ReadOptions, read, read_questioned
from authorship.errors import MissingToolError

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SPACES = f'xmlns:w="{WORD}" xmlns:r="{RELATIONS}"'


def docx(body):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as document:
        document.writestr("[Content_Types].xml", "<Types/>")
        document.writestr("word/_rels/document.xml.rels", "<Relationships/>")
        document.writestr(
            "_rels/.rels",
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            f'<Relationship Id="r1" Type="{RELATIONS}/officeDocument" Target="word/document.xml"/>'
            "</Relationships>",
        )
        document.writestr("word/document.xml", f"<w:document {SPACES}><w:body>{body}</w:body></w:document>")
    return buffer.getvalue()


def pdf(text):
    from pypdf import PdfWriter
    from pypdf.generic import ContentStream, DictionaryObject, NameObject

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, buffer, content = PdfWriter(), io.BytesIO(), ContentStream(None, None)
    page = writer.add_blank_page(200, 200)
    font = named(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page[NameObject("/Resources")] = named(Font=named(F=font))
    content.set_data(f"BT /F 9 Tf ({text}) Tj ET".encode())
    page.replace_contents(content)
    writer.write(buffer)
    return buffer.getvalue()


def test_word_pdf_and_markdown_beside_a_damaged_file(write, tmp_path, kept):
    tracked = "<w:ins><w:r><w:t> new</w:t></w:r></w:ins><w:del><w:r><w:delText> old</w:delText></w:r></w:del>"
    write("c/Ada/a.docx", docx(f"<w:p><w:r><w:t>Something</w:t></w:r>{tracked}</w:p>"))
    write("c/Ada/b.pdf", pdf("On paper"))
    write("c/Bo/a.md", "---\nauthor: Bo\n---\nIn *Markdown*")
    write("c/Bo/cut.docx", docx("<w:p/>")[:80])
    write("c/Bo/scan.pdf", pdf(""))
    assert kept(tmp_path / "c") == [("Ada", "Something new"), ("Ada", "On paper"), ("Bo", "In *Markdown*")]
    assert read(tmp_path / "c").left_out["reason"].tolist() == [reasons.UNREADABLE] * 2


@pytest.mark.parametrize(
    ("names", "given"),
    [
        (["c/Ada/x.txt", "c/Bo/x.txt"], ["c/Ada", "c/Bo"]),
        (["c/Ada/my_x.txt", "c/Bo/our_x.txt"], ["c"]),
        (["c/train/Ada/x.txt", "c/test/Bo/x.txt"], ["c"]),
        (["c/primary_set/Ada_x.txt", "c/secondary_set/Bo_x.txt"], ["c"]),
        (["Ada_x.txt", "Bo_x.txt"], ["Ada_x.txt", "Bo_x.txt"]),
    ],
)
def test_layouts(names, given, write, tmp_path, kept):
    for name, author in zip(names, ["Ada", "Bo"], strict=True):
        write(name, f"By {author}.")
    assert sorted(kept(*(tmp_path / name for name in given))) == [("Ada", "By Ada."), ("Bo", "By Bo.")]


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"], ids=["Windows", "macOS"])
def test_accented_names_in_a_zip_that_does_not_mark_them(encoding, write, kept):
    name = "Müller".encode(encoding)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(f"{'Q' * len(name)}/a.txt", "One.")
        archive.writestr("Zoë/a.txt", "Two.")
    path = write("c.zip", buffer.getvalue().replace(b"Q" * len(name), name))
    assert kept(path) == [("Müller", "One."), ("Zoë", "Two.")]


def test_files_that_name_no_author_are_asked_about(write, kept):
    write("c/ada.txt", "One.\nTwo.")
    folder = write("c/bo.txt", "Three.").parent
    with pytest.raises(ColumnError) as raised:
        read(folder)
    assert "(file name)" in raised.value.columns
    found = kept(folder, author_column="(file name)", one_per_line=True)
    assert found == [("ada", "One."), ("ada", "Two."), ("bo", "Three.")]


def test_candidates_of_two_pan_problems_are_different_people(samples, tmp_path):
    shutil.copytree(samples / "pan", tmp_path / "pan")
    shutil.copytree(samples / "pan/problem00001", tmp_path / "pan/problem00002")
    assert len(read(tmp_path / "pan").authors) == 6


def test_a_folder_named_unknown_never_trains(write, tmp_path, kept):
    for name in ("Ada", "Bo", "Unknown"):
        write(f"c/{name}/x.txt", name)
    assert kept(tmp_path / "c") == [("Ada", "Ada"), ("Bo", "Bo")]
    assert read_questioned(tmp_path / "c")["text"].tolist() == ["Unknown"]


@pytest.mark.parametrize(("name", "header"), [("q.txt", ""), ("q.csv", "text\n"), ("q.csv", "")])
def test_questioned_rows_stay_in_place(name, header, write):
    texts = ["well, hello there", "", "RT @ada: not mine", "ok", "ok", "🙂", "https://example.org", "@ada"]
    rows = read_questioned(write(name, header + "\n".join(texts) + "\n"))
    assert rows["text"].tolist() == texts
    assert rows["reason"].tolist() == ["", reasons.NO_TEXT, reasons.REPOST, "", "", "", "", ""]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.txt", "just the one"),
        ("q.csv", "id,text\n1,just the one"),
        ("q.csv", "just the one"),
        ("q.json", {"text": "just the one"}),
        ("q.json", ["just the one"]),
    ],
)
def test_exactly_one_questioned_text(name, content, write):
    assert read_questioned(write(name, content))["text"].tolist() == ["just the one"]


def test_prose_is_one_questioned_document(write):
    sentence = "The tide had gone out and with it most of the conversation that we had. "
    for prose in (textwrap.fill(sentence * 12, 60), "\n\n".join([sentence * 8] * 3)):
        path = write("q.txt", prose)
        assert len(read_questioned(path)) == 1
        assert len(read_questioned(path, options=ReadOptions(one_per_line=True))) > 1


def test_rtf_and_open_document(write, kept):
    body = (
        '<text:tracked-changes><text:p>gone</text:p></text:tracked-changes><text:p>One<text:s text:c="2"/>'
        "<text:span>two</text:span><text:note><text:p>a note</text:p></text:note>.</text:p>"
        "<text:h>Three</text:h>"
    )
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as document:
        document.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        space = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"
        document.writestr("content.xml", f'<body xmlns:text="{space}">{body}</body>')
    write("c/Ada/a.odt", buffer.getvalue())
    rtf = r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}{\header Bo Brown}\f0 Caf\'e9 \u-10179?\u-8694?\par Next}"
    assert kept(write("c/Bo/a.doc", rtf).parents[1]) == [
        ("Ada", "One  two.\n\nThree"),
        ("Bo", "Café 😊\nNext"),
    ]


def test_each_file_of_a_folder_is_read_or_named(write):
    for name in ("Ada/a.txt", "Bo/a.txt", "loose.txt", ".DS_Store"):
        write(f"c/{name}", "Some words.")
    write("c/Cy/letter.jpg", b"\xff\xd8")
    write("c/Di/letter.wpd", b"\xffWPC\0\0\1")
    write("c/Bo/one.pdf", pdf(""))
    corpus = read(write("c/Bo/two.pdf", pdf("")).parents[1])
    notes = " ".join(source.note for source in corpus.sources)
    for name in (
        "loose.txt",
        "Cy/letter.jpg",
        "Di/letter.wpd",
        "one.pdf",
        "two.pdf",
        "Nothing was read from Cy, Di",
    ):
        assert name in notes
    assert corpus.rows_in == 8 and ".DS_Store" not in notes


def test_a_library_that_does_not_load_is_not_called_damage(write, monkeypatch):
    path = write("Ada_a.pdf", pdf("On paper"))
    monkeypatch.setitem(sys.modules, "pypdf", None)
    with pytest.raises(MissingToolError, match=r"Ada_a\.pdf needs a library that does not load"):
        read(path)
