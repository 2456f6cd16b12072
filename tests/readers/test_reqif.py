from readers.samples import ids, placed, reasons, reqif, texts


def leaf(key, text, **attributes):
    return key, {"ReqIF.Text": text, **attributes}, []


def test_a_type_without_a_name_and_markup_inside_a_word(read):
    text = "The pump shall <x:b>re</x:b>start <x:del>twice </x:del>at &lt; 2 bar.<x:object>a picture</x:object>"
    assert placed(read("a.reqif", reqif([leaf("R1", text)]))) == [("R1", (), "The pump shall restart at < 2 bar.")]


def test_paragraphs_and_lists_of_one_object_stay_one_requirement(read):
    text = "<x:p>The pump shall log:</x:p><x:ul><x:li>flow</x:li><x:li>pressure</x:li></x:ul>"
    assert texts(read("a.reqif", reqif([leaf("R1", text)]))) == ["The pump shall log: flow, pressure"]


def test_the_hierarchy_gives_order_and_structure(read):
    valves = ("h3", {"ReqIF.ChapterName": "Valves"}, [leaf("R2", "Valves shall close.")])
    tree = [
        ("h1", {"ReqIF.ChapterName": "1 Introduction"}, [leaf("i1", "Pumps can move water.")]),
        ("h2", {"ReqIF.ChapterName": "Pumps"}, [leaf("R1", "The pump shall start."), valves]),
    ]
    intake = read("a.reqif", reqif(tree))
    assert [(key, structure) for key, structure, _ in placed(intake)] == [
        ("R1", ("Pumps",)),
        ("R2", ("Pumps", "Valves")),
    ]
    assert reasons(intake) == {"heading": 3, "introduction": 1}


def test_notes_and_rejected_objects_are_counted(read):
    tree = [
        leaf("R1", "The pump shall start."),
        leaf("R2", "The pump shall sing.", Status="Rejected"),
        leaf("R3", "Pumps are loud."),
    ]
    intake = read("a.reqif", reqif(tree, types={"R3": "Information"}))
    assert (ids(intake), reasons(intake)) == (["R1"], {"rejected": 1, "note": 1})


def test_the_text_is_found_in_an_attribute_of_any_name(read):
    tree = [("R1", {"Wortlaut": "The pump shall start.", "Grund": "It saves time."}, [])]
    assert texts(read("a.reqif", reqif(tree))) == ["The pump shall start."]
    assert texts(read("a.reqif", reqif(tree), text_column="Grund")) == ["It saves time."]


def test_a_module_of_titles_alone(read):
    intake = read("a.reqif", reqif([("R1", {"ReqIF.ChapterName": "Start pump"}, [])]))
    assert texts(intake) == ["Start pump"]
    assert "no object has a text" in intake.notices[0]


def test_a_custom_attribute_is_the_text_of_all_objects_of_its_type(read):
    wordings = ["The pump shall start.", "A fitter can bleed the pump.", "Drain the pump"]
    tree = [(f"R{n}", {"Wortlaut": text, "Team": "North shift"}, []) for n, text in enumerate(wordings)]
    assert texts(read("a.reqif", reqif(tree))) == wordings


def test_deleted_objects_are_counted(read):
    tree = [leaf(key, "The pump shall start.", **{"ReqIF.ForeignDeleted": key}) for key in ("true", "1", "false")]
    intake = read("a.reqif", reqif(tree))
    assert (ids(intake), reasons(intake)) == (["false"], {"deleted": 2})


def test_an_attribute_or_its_default_gives_the_type(read):
    start = leaf("R1", "The pump shall start.", Type="Functional")
    tree = [("h", {"ReqIF.Text": "Pumps", "Type": "Heading"}, [start, leaf("R2", "Pumps are loud.")])]
    default = '<DEFAULT-VALUE><ATTRIBUTE-VALUE-STRING THE-VALUE="Information"/></DEFAULT-VALUE>'
    document = reqif(tree).replace('LONG-NAME="Type"/>', f'LONG-NAME="Type">{default}</ATTRIBUTE-DEFINITION-XHTML>')
    intake = read("a.reqif", document)
    assert (placed(intake), reasons(intake)) == (
        [("R1", ("Pumps",), "The pump shall start.")],
        {"heading": 1, "note": 1},
    )
