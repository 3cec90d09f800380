import dataclasses

import dendropy
import pytest

import etymon
from etymon.io.matrices import read_distances
from etymon.study.choosing import MOST_PAIRS, choose_gaps, choose_pairs

FILES = {
    *("report.html", "alignments.tsv", "patterns.tsv", "laws.tsv", "doubts.tsv", "predictions.tsv"),
    *("distances.tsv", "tree.nwk", "network.nex", "models.tsv", ".etymon.results.sha256"),
    *("families.tsv", "correspondences.tsv", "proto-forms.tsv", "changes.tsv", "ancestors.nwk"),
    *("loans.tsv", "changes"),
}


def contents(folder):
    return {path.name: contents(path) if path.is_dir() else path.read_bytes() for path in folder.iterdir()}


def test_the_example_gives_the_same_files_on_any_number_of_threads(run, tmp_path):
    for jobs in (1, 3):
        run("analyze", "--example", "-o", tmp_path / str(jobs), "--jobs", jobs)
    assert set(contents(tmp_path / "1")) == FILES
    assert contents(tmp_path / "1") == contents(tmp_path / "3")

    example = etymon.read_example()
    tree = dendropy.Tree.get(path=tmp_path / "1/tree.nwk", schema="newick")
    groups = [{leaf.taxon.label for leaf in node.leaf_iter()} for node in tree]
    assert all(group in groups for group in ({"Finnish", "Estonian"}, {"Komi", "Udmurt"}, set(example.languages)))
    assert read_distances(tmp_path / "1/distances.tsv").names == example.languages
    aligned = etymon.read(tmp_path / "1/alignments.tsv")
    assert [form.segments for form in aligned.forms] == [form.segments for form in example.forms]
    assert "model-written" in (tmp_path / "1/report.html").read_text("utf-8")


def test_a_bare_wordlist_gets_its_cognates_first(run, tmp_path):
    example = etymon.read_example()
    rows = [
        {"DOCULECT": form.language, "CONCEPT": form.sets[0].set, "TOKENS": " ".join(form.segments)}
        for form in example.forms
        if form.language in ("Finnish", "Estonian", "Erzya")
    ]
    etymon.write_rows(rows, tmp_path / "bare.tsv")
    assert "found first" in run("analyze", tmp_path / "bare.tsv", "-o", tmp_path / "out").stderr
    assert etymon.read(tmp_path / "out/cognates.tsv").has_cognates


@pytest.mark.parametrize(
    "table",
    [
        "A\tB\nkala\tkal\n",
        "A\tB\tC\nkala\tkala\tkala\nmuna\tmuna\t?\n",
        "A\tB\tApart\tSilent\nkala\tkal\t-\t-\nkota\tkot\t-\t?\n-\t-\tmuna\t-\n",
    ],
)
def test_the_smallest_families_get_a_report(run, tmp_path, table):
    (tmp_path / "words.tsv").write_text(table)
    run("analyze", tmp_path / "words.tsv", "-o", tmp_path / "out")
    assert set(contents(tmp_path / "out")) - {"kinship.tsv"} == FILES


def test_an_input_in_the_folder_is_not_replaced(run, tmp_path):
    (tmp_path / "laws.tsv").write_text("A\tB\nkala\tkal\n")
    assert "would replace an input" in run("analyze", tmp_path / "laws.tsv", "-o", tmp_path, status=2).stderr
    assert contents(tmp_path) == {"laws.tsv": b"A\tB\nkala\tkal\n"}


def test_a_failure_leaves_the_earlier_results(tmp_path, monkeypatch):
    def interrupted(*arguments, **options):
        raise KeyboardInterrupt

    first, second = (etymon.analyze(etymon.read([["A", "B"], [word, "kal"]])) for word in ("kala", "kota"))
    etymon.write_analysis(first, tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr("etymon.report.folder.write_file", interrupted)
    with pytest.raises(KeyboardInterrupt):
        etymon.write_analysis(second, tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "either DATA or --example"), (["--example", "--pair", "Finnish", "Hungary"], "nearest are 'Hungarian'")],
)
def test_bad_arguments(run, tmp_path, arguments, message):
    assert message in run("analyze", *arguments, "-o", tmp_path / "out", status=2).stderr
    assert not (tmp_path / "out").exists()


def test_a_large_family_has_a_pair_across_each_fork():
    example = etymon.read_example()
    twins = [form._replace(id=f"{form.id}'", language=f"{form.language} 2") for form in example.forms]
    names = (*example.languages, *(f"{name} 2" for name in example.languages))
    doubled = dataclasses.replace(example, languages=names, forms=(*example.forms, *twins), grid=None)
    pairs = choose_pairs(doubled, etymon.build_tree(doubled), (names,))
    assert len(pairs) == len(names) - 1 <= MOST_PAIRS
    assert all({name, f"{name} 2"} in map(set, pairs) for name in example.languages)


def test_marked_gaps_come_first_and_then_those_of_the_fullest_sets():
    rows = ["ID A B C D", "1 ka ka - -", "2 ta ta ta -", "3 pa - - ?", "4 - - - ma"]
    gaps = choose_gaps(etymon.read([row.split() for row in rows]))
    assert gaps == [("3", "D"), ("2", "D"), ("1", "C"), ("1", "D")]


@pytest.mark.parametrize("option", [("--keep-language", "Mari"), ("--transcription", "upa")])
def test_a_reading_option_is_not_ignored_with_the_example(run, tmp_path, option):
    assert f"{option[0]} applies to DATA" in run("analyze", "--example", "-o", tmp_path, *option, status=2).stderr


def test_one_outgroup_needs_no_list_and_a_pair_does():
    words = etymon.read([["A", "Be", "Ce"], ["pata", "pada", "fada"], ["kuri", "kuri", "huri"]])
    assert etymon.analyze(words, outgroup="Be").tree.order[0] == "Be"
    with pytest.raises(etymon.InputError, match="not a pair of languages"):
        etymon.analyze(words, pairs=("Be", "Ce"))


def test_unrelated_languages_are_refused_with_their_file(run, tmp_path):
    (path := tmp_path / "apart.tsv").write_text("A\tB\npata\t-\n-\tkuri\n")
    assert f"{path}: no two languages" in run("analyze", path, "-o", tmp_path / "out", status=2).stderr


def test_the_gaps_of_a_proto_language_are_not_predicted():
    rows = ["COGID Proto-X A B C", "1 kala kala kal hal", "2 - vesi ved -", "3 ? puu pu fa"]
    assert choose_gaps(etymon.read([row.split() for row in rows])) == [("3", "Proto-X"), ("2", "C")]
