import pytest
from readers.samples import blocks_of, cells, outline, placed, reasons, texts

from req2uml.errors import Req2UmlError

NEEDS = """\
{% set owner = "harbour" %}

Locks
=====

This chapter was reviewed in spring.

Gates
-----

.. sysreq:: Gate opening
   :id: G_1
   :status: open
   :tags: gate,
      motor

   The keeper shall open the gate
   of :need:`G_2`.

   .. test-case:: Open it twice
      :id: T_1

.. req:: Skippers can call
   the keeper
   :id: G_2

.. req:: Skippers can open the gate
   :id: G_3
   :status: rejected

.. impl:: Motor driver
   :id: I_1

.. needtable::
   :status: open

The lock shall log each passage.
"""


@pytest.fixture
def blocks(read, monkeypatch):
    return lambda content: blocks_of(read, monkeypatch, "rst", "a.rst", content)


def test_needs_are_rows_under_their_sections(read):
    intake = read("a.rst", NEEDS)
    assert placed(intake)[:2] == [
        ("G_1", ("Locks", "Gates"), "The keeper shall open the gate of G_2."),
        ("G_2", ("Locks", "Gates"), "Skippers can call the keeper"),
    ]
    assert texts(intake)[2:] == ["The lock shall log each passage."]
    assert [item.source.line for item in intake.requirements] == [11, 23, 37]
    assert [reasons(intake)[reason] for reason in ("test", "rejected", "task")] == [1, 1, 1]
    assert "Open it twice" in texts(read("a.rst", NEEDS, include=("test",)))


def test_no_break_spaces_hide_no_need(read):
    assert read("a.rst", NEEDS.replace(" ", "\xa0")) == read("a.rst", NEEDS)


def test_a_document_without_needs_gives_its_blocks(blocks, capfd):
    found = blocks(
        "Locks\n=====\n\n.. |boat| replace:: barge\n\n:Owner: Harbour\n\n**Filling**\n\n"
        "c. Admit a |boat| to :ref:`the basin <basin>`.\nd. Pump 9 m\\ :sup:`3` [#]_.\n\n   - slowly\n\n"
        ".. A comment.\n\n.. [#] A footnote.\n\n.. only:: html\n\n   Keepers can rest.\n\n"
        ".. note:: Gates shall\n   lock.\n\n"
        ".. code-block:: c\n\n   int gate;\n"
    )
    assert outline(found) == [
        ("heading", "", "Locks"),
        ("paragraph", "", "Owner: Harbour"),
        ("paragraph", "", "Filling"),
        ("item", "c", "Admit a barge to the basin."),
        ("item", "d", "Pump 9 m³."),
        ("item", "", "slowly"),
        ("comment", "", "A comment."),
        ("paragraph", "", "Keepers can rest."),
        ("paragraph", "", "Gates shall lock."),
        ("code or diagram", "", "code-block c"),
    ]
    assert (found[2].prominence, found[4].level < found[5].level) == (1, True)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "table",
    [
        "===  =======\nID   Text\n===  =======\nG-1  Open it\n===  =======\n",
        ".. list-table:: Gates\n   :header-rows: 1\n\n   * - ID\n     - Text\n   * - G-1\n     - Open it\n",
        '.. csv-table::\n   :header: ID, Text\n\n   G-1, "Open it"\n',
    ],
    ids=["simple", "list", "csv"],
)
def test_tables(blocks, table):
    assert list(map(cells, blocks(table))) == [[["ID", "Text"], ["G-1", "Open it"]]]


def test_a_broken_table_is_refused_and_not_lost(read):
    with pytest.raises(Req2UmlError, match=r"a\.rst:\d: the table is not valid"):
        read("a.rst", "Keepers can rest.\n\n+-----+---+\n| G-1 | Open it |\n+-----+---+\n")


@pytest.mark.parametrize(
    "directive",
    [
        ".. include:: other.txt",
        ".. literalinclude:: other.txt",
        ".. raw:: html\n   :file: other.txt",
        ".. csv-table::\n   :file: other.txt",
        ".. |x| raw:: html\n   :file: other.txt\n\n|x|",
        f"+{'-' * 24}+\n| .. include:: other.txt |\n+{'-' * 24}+",
    ],
)
def test_no_other_file_is_opened(blocks, tmp_path, directive):
    (tmp_path / "other.txt").write_text("Spies can read this.")
    found = blocks(f"Keepers can rest.\n\n{directive}\n")
    assert found[0].text == "Keepers can rest."
    assert "Spies" not in repr(found)
