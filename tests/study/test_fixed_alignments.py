"""An alignment that the user has fixed reaches every result, by every way of asking for it."""

import random

import pytest

import etymon
from etymon.study import FixAlignment

COMMANDS = {
    "align": [],
    "laws": ["A", "B"],
    "doubts": [],
    "predict": ["--language", "B"],
    "distances": [],
    "tree": [],
    "network": [],
}
FUNCTIONS = {
    "alignments": etymon.align,
    "doubts": etymon.rank_doubts,
    "distances": etymon.measure_distances,
    "tree": etymon.build_tree,
    "network": etymon.build_network,
    "laws": lambda words: etymon.find_laws(words, "A", "B"),
    "predictions": lambda words: etymon.predict(words, cells=[("1", "B")]),
}
FILES = ("alignments.tsv", "laws.tsv", "doubts.tsv", "predictions.tsv", "distances.tsv", "tree.nwk", "network.nex")


def write_family(path, mark):
    """Four languages with the same CVCV words. The rows say that B has lost the first syllable and added one."""
    rng, lines = random.Random(0), ["ID\tDOCULECT\tCOGID\tTOKENS\tALIGNMENT\tFIXED"]
    for number in range(1, 41):
        word = " ".join(rng.choice(sounds) for sounds in ("ptksmnlr", "aeiou") * 2)
        for language in "ACD" if number == 1 else "ABCD":
            own = word.replace(*{"C": "pf", "D": "kh"}.get(language, "aa"))
            row = f"- - {own}" if language == "B" else f"{own} - -"
            lines.append(f"{len(lines)}\t{language}\t{number}\t{own}\t{row}\t{mark}")
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.fixture
def files(tmp_path):
    return write_family(tmp_path / "free.tsv", ""), write_family(tmp_path / "fixed.tsv", "1")


@pytest.mark.parametrize("command", COMMANDS)
def test_through_each_command(run, files, command):
    free, fixed = (run(command, path, *COMMANDS[command]).stdout for path in files)
    assert free != fixed


@pytest.mark.parametrize("name", FUNCTIONS)
def test_through_each_function_and_as_a_decision(files, name):
    free, fixed = map(etymon.read, files)
    expected = FUNCTIONS[name](fixed).rows()
    assert FUNCTIONS[name](free).rows() != expected
    study = etymon.Study(free, [FixAlignment({form.id: form.cells[4] for form in free.forms})], resamples=0)
    found = study.laws_of("A", "B") if name == "laws" else getattr(study, name)
    assert found.rows() == expected


@pytest.mark.parametrize("name", FILES)
def test_through_analyze(run, files, name, tmp_path):
    for path in files:
        run("analyze", path, "-o", tmp_path / path.stem, "--resamples", 0)
    assert (tmp_path / "free" / name).read_text("utf-8") != (tmp_path / "fixed" / name).read_text("utf-8")


def test_a_language_whose_fixed_rows_match_worse_moves_away(files):
    free, fixed = (etymon.measure_distances(etymon.read(path)) for path in files)
    assert fixed["A", "B"] > 5 * free["A", "B"]
