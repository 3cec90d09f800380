"""What holds for every public result: it can be pickled, and its provenance alone makes it again."""

import dataclasses
import json
import pickle
import shutil
from importlib.resources import files

import pytest

import etymon
from etymon.io.matrices import read_distances, write_distances
from etymon.io.trees import read_tree, write_tree
from etymon.study import CorrectWord, FixAlignment, MoveWord, Outgroup

LANGUAGES = ["Finnish", "Estonian", "Erzya", "Hungarian"]
PAIR = LANGUAGES[:2]


def through_file(result, write, read, name):
    write(result, name)
    return read(name)


def aligned(words):
    return through_file(etymon.align(words), etymon.write_alignments, etymon.read, "aligned.tsv")


def glossed(words):
    rows = [{"DOCULECT": f.language, "CONCEPT": f.sets[0].set, "TOKENS": " ".join(f.segments)} for f in words.forms]
    return through_file(rows, etymon.write_rows, etymon.read, "bare.tsv")


def study(words):
    a, b, *_, z = words.forms
    decisions = [MoveWord(z.id, a.id), CorrectWord(b.id, "kol"), FixAlignment({b.id: "- k o l"}), Outgroup("Erzya")]
    return etymon.Study(words, decisions, resamples=3, seed=4)


def worked(study):
    etymon.Analysis.of(study)
    return study


MAKERS = {
    "read": lambda w: w,
    "example": lambda w: etymon.read_example(),
    "check": etymon.check,
    "align": lambda w: etymon.align(w, fixed=None),
    "laws": lambda w: etymon.find_laws(w, *PAIR, ancestor=True, alignments=etymon.align(w)),
    "laws of pairs": lambda w: etymon.find_laws_of_pairs(w, [LANGUAGES[2:], PAIR])[1],
    "changes": lambda w: etymon.find_changes(w, *PAIR, start="k > h / # _"),
    "rules": lambda w: through_file(etymon.parse_rules("k > h / # _"), etymon.write_rules, etymon.read_rules, "r.txt"),
    "derivations": lambda w: etymon.derive(etymon.parse_rules("k > h / # _"), w, *PAIR),
    "of found changes": lambda w: etymon.derive(etymon.find_changes(w, *PAIR).rules, w, *PAIR),
    "doubts": lambda w: etymon.rank_doubts(etymon.align(w)),
    "loans": lambda w: etymon.find_loans(etymon.align(w), donors=["Finnish"], families=[LANGUAGES]),
    "predictor": etymon.Predictor.train,
    "saved predictor": lambda w: through_file(
        etymon.Predictor.train(w), etymon.save_predictor, etymon.load_predictor, "predictor.json"
    ),
    "predictions": lambda w: etymon.predict(w, languages=iter(["Erzya"])),
    "filled": lambda w: etymon.Predictor.train(w).fill(w, cells=[("1", "Erzya")]),
    "cognates": lambda w: etymon.find_cognates(glossed(w), method=etymon.Measure("aline", saliences={"place": 3})),
    "of found cognates": lambda w: etymon.align(etymon.find_cognates(glossed(w), threshold=0.9).wordlist),
    "families": lambda w: etymon.find_families(w, pairs=[PAIR], seed=3),
    "distances": lambda w: etymon.measure_distances(w, measure="ncd", code="nml", seed=3),
    "average": lambda w: etymon.phylo.average_distances(
        [through_file(etymon.measure_distances(w), write_distances, read_distances, "d.tsv")] * 2
    ),
    "tree": lambda w: etymon.build_tree(w, resamples=5, seed=2, clades={"X": ["Finnish", "Hungarian"]}),
    "joined tree": lambda w: etymon.phylo.join_tree(etymon.measure_distances(w), method="upgma"),
    "comparison": lambda w: etymon.phylo.compare_trees(
        etymon.build_tree(w),
        through_file(etymon.build_tree(w, clades=[LANGUAGES[1:3]]), write_tree, read_tree, "t.nwk"),
    ),
    "network": etymon.build_network,
    "noise": lambda w: etymon.phylo.noise_experiment(
        etymon.measure_distances(etymon.read_example()), sigmas=[0.3], repeats=5, seed=7
    ),
    "fit": lambda w: etymon.fit(w, *PAIR, model="baseline", restarts=1, seed=5),
    "context model": lambda w: etymon.fit(w, *PAIR, model="context", restarts=1).model,
    "saved model": lambda w: through_file(etymon.fit(w, *PAIR).model, etymon.save_model, etymon.load_model, "m.json"),
    "ranking": lambda w: etymon.rank_pairs(w, *PAIR, code="nml"),
    "code lengths": lambda w: etymon.compare_code_lengths(w, "Erzya", models=["codebook"]),
    "imputation": lambda w: etymon.score_imputation(w, [PAIR], models=["kinds"], folds=2, seed=9),
    "alignment scores": lambda w: etymon.score_alignments(aligned(w), models=["baseline"], restarts=1),
    "cognate scores": lambda w: etymon.score_cognates(etymon.find_cognates(glossed(w), threshold=0.9).wordlist),
    "word scores": lambda w: etymon.score_words(w, study(w).wordlist, schema="thesis"),
    "similarity": lambda w: etymon.similarity("kala", ["h", "a", "l"], method="dice"),
    "lookalikes": lambda w: etymon.lookalikes(w, *PAIR, top=3),
    "analysis": lambda w: etymon.analyze(glossed(w), outgroup="Erzya", resamples=2),
    "study": lambda w: worked(study(w)),
    "a study's tree": lambda w: study(w).tree,
    "a study's laws": lambda w: study(w).laws[0],
    "a study's cognates": lambda w: etymon.Study(glossed(w)).cognates,
}


def contents(result):
    """What a user can get out of a result."""
    if isinstance(result, etymon.Predictor):
        return result.word("Finnish", {"Erzya": "kal"})
    if isinstance(result, etymon.PairModel):
        return round(result.bits, 6), result.trees, result.impute("kala"), result.align("ʃala", "kal")[:2]
    if isinstance(result, etymon.Study | etymon.Analysis):
        parts = (result.alignments, result.tree, result.doubts, result.predictions, *result.laws)
        return result.rows(), [part.rows() for part in parts]
    return result.rows()


@pytest.fixture
def words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(files("etymon") / "data/uralic.tsv", tmp_path)
    return etymon.read("uralic.tsv", keep_languages=LANGUAGES)


@pytest.mark.parametrize("name", MAKERS)
def test_a_result_is_made_again_from_its_provenance_alone(words, name):
    result = MAKERS[name](words)
    again = etymon.remake(json.loads(json.dumps(dataclasses.asdict(result.provenance))))
    assert type(again) is type(result)
    assert contents(again) == contents(result)


@pytest.mark.parametrize("name", MAKERS)
def test_a_result_can_be_pickled(words, name):
    result = MAKERS[name](words)
    expected = contents(result)
    again = pickle.loads(pickle.dumps(result))
    assert (contents(again), again.provenance) == (expected, result.provenance)


def test_a_pickled_study_keeps_its_results_and_takes_more_decisions(words):
    again = pickle.loads(pickle.dumps(worked(etymon.Study(words, resamples=0, progress=lambda done, total: None))))
    rooted = again.decide(Outgroup("Erzya"))
    assert rooted.doubts is again.doubts and again.ready("laws") and rooted.tree.order[0] == "Erzya"


def test_a_command_prints_enough_to_make_its_result_again(words, run):
    printed = json.loads(run("laws", "uralic.tsv", *PAIR, "--drop-language", "Mari", "--json").stdout)
    laws = etymon.remake(printed)
    assert laws.kinship == printed["kinship"]
    assert {law.statement for law in laws.laws} == {law["statement"] for law in printed["laws"]}


def test_changed_data_is_refused_unless_the_old_is_given(words, tmp_path):
    tree = etymon.build_tree(words)
    (path := tmp_path / "uralic.tsv").write_text(path.read_text("utf-8").replace("kɑlɑ", "kɑl", 1), "utf-8")
    with pytest.raises(etymon.InputError, match=r"uralic\.tsv: the data is not what the result was made from"):
        etymon.remake(tree.provenance)
    assert etymon.remake(tree.provenance, words).newick() == tree.newick()


def test_data_from_memory_must_be_given():
    words = etymon.read([["A", "B"], ["kala", "kal"]])
    found = etymon.align(words)
    with pytest.raises(etymon.InputError, match="came from no file"):
        etymon.remake(found.provenance)
    assert etymon.remake(found.provenance, words).rows() == found.rows()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"weights": "0"}, "with the weights 0"),
        ({"version": "0.0"}, "of etymon 0.0"),
        ({"recipe": None}, "records no call"),
        ({"recipe": {"call": "etymon.io:write_rows", "arguments": {}}}, "makes no result"),
        ({"recipe": {"call": "etymon.nothing:here", "arguments": {}}}, "makes no result"),
        ({"recipe": {"call": "etymon.recipes:dataclasses.Field", "arguments": {}}}, "makes no result"),
    ],
)
def test_a_provenance_that_cannot_be_followed_is_refused(words, change, message):
    with pytest.raises(etymon.InputError, match=message):
        etymon.remake(dataclasses.asdict(words.provenance) | change)
