import io

import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from chartaudit.scenarios import policy_files
from chartaudit.scenarios.policies import (
    Policy,
    keep_policies,
    load_corpus,
    load_policies,
    policies_digest,
    resolve_citation,
    shipped_policies,
)
from chartaudit.scenarios.policy_files import document_id
from chartaudit.study.errors import BadInput, ChartauditError

SCENARIO = "post-ct-aki"
TEXT = "# Contrast policy\n\nHold metformin for 48 h when eGFR ≤ 30.\n"


def add(study, name, data=TEXT):
    path = study.policies / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else data.encode())


def own(study):
    return [policy for policy in load_corpus(study).for_scenario(SCENARIO) if policy.origin == "user"]


def pdf(*texts, password=None):
    def names(**entries):
        return DictionaryObject(
            {
                NameObject(f"/{k}"): NameObject(f"/{v}") if isinstance(v, str) else v
                for k, v in entries.items()
            }
        )

    writer, file = pypdf.PdfWriter(), io.BytesIO()
    for text in texts:
        page, content = writer.add_blank_page(612, 792), ContentStream(None, None)
        content.set_data(f"BT /F 12 Tf 72 700 Td ({text}) Tj ET".encode())
        page[NameObject("/Resources")] = names(Font=names(F=names(Subtype="Type1", BaseFont="Helvetica")))
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize("policy", shipped_policies(), ids=lambda policy: policy.id)
def test_a_shipped_document_says_what_it_is(policy):
    fields = {line.partition(":")[0] for line in policy.provenance.splitlines()}
    assert policy.id == document_id(policy.id)
    assert policy.lines[0] == f"# {policy.title}"
    assert "model-written" in policy.provenance
    assert policy.origin == "local" or fields >= {"Publisher", "Edition", "URL", "Section", "Status"}


def test_a_scenario_gets_every_shipped_document_and_only_its_own(study):
    bare = load_corpus(study)
    assert bare.for_scenario(SCENARIO) == shipped_policies()
    assert len({policy.id for policy in bare.shipped}) == len(bare.shipped)
    add(study, f"{SCENARIO}/contrast.md")
    one = load_corpus(study)
    assert one.for_scenario("another") == shipped_policies()
    add(study, "all/general.txt")
    two = load_corpus(study)
    assert (two.own(SCENARIO), two.own("another")) == (("contrast", "general"), ("general",))
    assert two.for_scenario(SCENARIO)[2:] == shipped_policies()
    assert len({bare.digest, one.digest, two.digest, load_corpus(study).digest}) == 3


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("all/contrast-policy.md", b"\xef\xbb\xbf" + TEXT.encode()),
        ("all/contrast-policy.txt", TEXT.replace("\n", "\r\n")),
        ("all/contrast-policy.markdown", TEXT.replace("\n", "\r")),
        ("ALL/Contrast  Policy.MD", TEXT.rstrip()),
        ("Post_CT_AKI/radiology/contrast_policy.TXT", TEXT + "\n\n"),
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(study, name, data):
    add(study, name, data)
    for litter in (
        ".DS_Store",
        "all/.DS_Store",
        "all/._x.md",
        "all/Thumbs.db",
        "all/~$draft.docx",
        "all/x.md~",
    ):
        add(study, litter, b"\0\xff")
    assert [(p.id, p.title, p.text) for p in own(study)] == [("contrast-policy", "Contrast policy", TEXT)]


@pytest.mark.parametrize("password", [None, ""])
def test_a_pdf_is_read_by_page_and_names_the_pages_without_text(study, password):
    add(study, "all/Contrast.PDF", pdf("Hold metformin.", "", password=password))
    expected = ("[Page 1]", "Hold metformin.", "[Page 2 has no text that could be read]")
    assert own(study)[0].lines == own(study)[0].lines == expected


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_text_saved_on_windows_is_read(study, encoding):
    add(study, "all/dose.txt", "Give 5 µg at 38 °C.\r\n".encode(encoding))
    assert own(study)[0].lines == ("Give 5 µg at 38 °C.",)


def test_a_very_long_line_continues_on_the_next(study):
    add(study, "all/long.txt", "x" * 20_000)
    assert [len(line) for line in own(study)[0].lines] == [8000, 8000, 4000]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("all/scan.pdf", pdf("", ""), "has no text"),
        ("all/locked.pdf", pdf("Text", password="secret"), "is encrypted"),
        ("all/cut.pdf", pdf("Text")[:200], "is damaged"),
        ("all/page.pdf", b"<html>Please sign in</html>", "is not a PDF"),
        ("all/empty.md", " \n", "is empty"),
        ("all/picture.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "Save it as UTF-8"),
        ("all/word.docx", b"PK", "not a .md, .txt or .pdf"),
        ("loose.md", TEXT, "belongs to no scenario"),
        ("post-ct-akl/x.md", TEXT, "Did you mean post-ct-aki"),
        ("all/KDIGO AKI.txt", TEXT, "would both be cited as kdigo-aki"),
        ("all/---.md", TEXT, "needs a letter or a digit"),
    ],
    ids=lambda value: value if isinstance(value, str) and "/" in value else "",
)
def test_a_file_that_cannot_be_served_is_named_with_the_cause(study, name, data, message):
    add(study, name, data)
    with pytest.raises(BadInput, match=message) as raised:
        load_corpus(study)
    assert str(study.policies / name.split("/")[0]) in str(raised.value)


def test_two_files_that_one_agent_would_see_cannot_share_an_id(study):
    add(study, "all/contrast.md")
    add(study, f"{SCENARIO}/Contrast.txt")
    with pytest.raises(BadInput, match=r"Contrast\.txt and .*contrast\.md"):
        load_corpus(study)


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_FILE_BYTES", "MAX_CHARACTERS", "MAX_PDF_PAGES"])
def test_limits_are_refused_by_name(study, monkeypatch, limit):
    monkeypatch.setattr(policy_files, limit, 1)
    add(study, "all/a.pdf", pdf("One", "Two"))
    add(study, "all/b.md")
    with pytest.raises(BadInput, match=r"over|more than"):
        load_corpus(study)


def test_kept_policies_outlive_their_files_and_show_tampering(study):
    add(study, "all/contrast.md")
    served = load_corpus(study).for_scenario(SCENARIO)
    digest = keep_policies(study.store, served)
    add(study, "all/contrast.md", "Changed.")
    assert digest == policies_digest(served) != policies_digest(load_corpus(study).for_scenario(SCENARIO))
    assert load_policies(study.store, digest) == served
    (stored,) = (study.store / "policies").iterdir()
    stored.write_bytes(stored.read_bytes().replace(b"metformin", b"aspirin"))
    with pytest.raises(ChartauditError, match="changed or damaged"):
        load_policies(study.store, digest)
    with pytest.raises(ChartauditError, match="Cannot read"):
        load_policies(study.store, "0" * 64)


CITED = [Policy(id=name, title="", provenance="", text="a\nb\fb\nc\nd\n") for name in ("sep-1", "policy")]


@pytest.mark.parametrize(
    ("citation", "numbers"),
    [
        ("sep-1:L2-L3", (2, 3)),
        ("sep-1:L4", (4,)),
        ("SEP-1.md: 3\N{EN DASH}2", (2, 3)),
        ("[policy: sep-1.md L1-L2, L4]", (1, 2, 4)),
        ("sep-1#L1", (1,)),
        ("policy:L1", (1,)),
        ("policy:L1, L2", (1, 2)),
        ("sep-1", None),
        ("sep-1:L0", None),
        ("sep-1:L4-L5", None),
        ("sep-1:L1-L999999999", None),
        ("sep-2:L1", None),
    ],
)
def test_a_citation_resolves_only_to_lines_that_exist(citation, numbers):
    resolved = resolve_citation(citation, CITED)
    assert (resolved and resolved.numbers) == numbers


@given(
    st.lists(st.sampled_from(["sep-1", ":", "L", "1", "3", "-", ",", " ", "[", "٣"])).map("".join) | st.text()
)
def test_any_citation_gives_real_lines_or_nothing(citation):
    if resolved := resolve_citation(citation, CITED):
        assert resolved.lines == tuple(["a", "b\fb", "c", "d"][number - 1] for number in resolved.numbers)
