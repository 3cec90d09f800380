"""Resuming an interrupted run, and running on a Dask scheduler with two worker processes on loopback."""

import json
import os
import site
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

import etymon
from etymon import InputError, parallel
from etymon.io.checkpoints import CheckpointFolder

URALIC = Path(etymon.__file__).parent / "data" / "uralic.tsv"


@pytest.fixture(scope="module")
def example():
    return etymon.read(URALIC)


def interrupt(wordlist, folder, after=5, **options):
    def progress(done, total):
        if done == after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), CheckpointFolder(folder) as checkpoint:
        etymon.measure_distances(wordlist, checkpoint=checkpoint, progress=progress, **options)


def resume(wordlist, folder, **options):
    """The matrix, and the first count of batches that was reported."""
    told = []
    with CheckpointFolder(folder) as checkpoint:
        progress = lambda done, total: told.append(done)  # noqa: E731
        return etymon.measure_distances(wordlist, checkpoint=checkpoint, progress=progress, **options), told[0]


@pytest.mark.parametrize("options", [{"resamples": 3}, {"measure": "ncd"}])
def test_finished_work_is_not_done_again(example, tmp_path, options):
    interrupt(example, tmp_path, **options)
    interrupt(example, tmp_path, after=9, jobs=1, **options)
    matrix, first = resume(example, tmp_path, **options)
    straight = etymon.measure_distances(example, **options)
    assert (first, list(tmp_path.iterdir())) == (10, [])
    assert etymon.build_tree(matrix) == etymon.build_tree(straight)


PAIRS = [("Finnish", other) for other in ("Estonian", "Erzya", "Komi", "Mari", "Hungarian")]


@pytest.mark.parametrize(
    ("find", "values"),
    [
        (etymon.find_laws_of_pairs, lambda found: [laws.laws for laws in found]),
        (etymon.compare_code_lengths, lambda found: found.pairs),
    ],
)
def test_work_by_pair_resumes(example, tmp_path, find, values):
    def stop(done, total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), CheckpointFolder(tmp_path) as checkpoint:
        find(etymon.read(URALIC), PAIRS, checkpoint=checkpoint, progress=stop)
    with CheckpointFolder(tmp_path) as checkpoint:
        found = find(etymon.read(URALIC), PAIRS, checkpoint=checkpoint)
    assert checkpoint.resumed == 3 and values(found) == values(find(example, PAIRS))


def test_steps_that_run_side_by_side_keep_their_own_batches(tmp_path):
    runner = parallel.Runner(1, None, CheckpointFolder(tmp_path))
    for _ in zip(runner.values(abs, [-1, -2], "abs"), runner.values(str, [-1, -2], "str"), strict=True):
        pass
    runner = parallel.Runner(1, None, CheckpointFolder(tmp_path))
    assert dict(runner.values(pytest.fail, [-1, -2], "abs")) == {0: 1, 1: 2}
    assert dict(runner.values(pytest.fail, [-1, -2], "str")) == {0: "-1", 1: "-2"}


def test_other_data_or_options_start_afresh(example, tmp_path):
    interrupt(example, tmp_path, resamples=3)
    first, *rest = example.forms
    edited = replace(example, forms=(first._replace(segments=first.segments[::-1]), *rest))
    assert resume(edited, tmp_path, resamples=3)[1] == 1
    for options in ({"resamples": 4}, {"resamples": 3, "seed": 2}, {"resamples": 3, "measure": "cognates"}):
        assert resume(example, tmp_path, **options)[1] == 1
    assert resume(example, tmp_path, resamples=3)[1] == 6


@pytest.mark.parametrize("damage", [lambda data: data[:-3], lambda data: data[:-3] + b"abc"])
def test_a_damaged_record_is_done_again(example, tmp_path, damage):
    interrupt(example, tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    matrix, first = resume(example, tmp_path)
    assert first == 5 and (matrix.values == etymon.measure_distances(example).values).all()


def test_another_process_resumes(example, tmp_path):
    interrupt(example, tmp_path, measure="ncd")
    command = [sys.executable, "-m", "etymon", "tree", URALIC, "--measure", "ncd", "--checkpoint", tmp_path]
    assert "had finished 5 batches" in subprocess.run(command, capture_output=True, text=True, check=True).stderr


def test_the_cache_is_used_for_long_runs_only_and_may_be_unusable(example, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr("etymon.io.checkpoints._GRACE_SECONDS", 1000)
    interrupt(example, None)
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr("etymon.io.checkpoints._GRACE_SECONDS", 0)
    interrupt(example, None)
    assert resume(example, None)[1] == 6
    monkeypatch.setenv("XDG_CACHE_HOME", str(URALIC))
    assert resume(example, None)[1] == 1
    with pytest.raises(InputError, match="cannot keep finished work"):
        resume(example, URALIC)


def test_any_later_run_clears_old_and_large_checkpoints_from_the_cache(run, tmp_path, monkeypatch):
    monkeypatch.setattr("etymon.io.checkpoints.cache_folder", lambda: tmp_path)
    monkeypatch.setattr("etymon.io.checkpoints._ROOM_BYTES", 100)
    for name, size, hours in (("old", 1, 200), ("small", 10, 100), ("large", 200, 2), ("growing", 200, 0)):
        (file := tmp_path / f"{name}.checkpoint").write_bytes(bytes(size))
        os.utime(file, (time.time() - 3600 * hours,) * 2)
    run("similarity", "kala", "hal", "--method", "aline")
    assert {file.stem for file in tmp_path.iterdir()} == {"small", "growing"}


@pytest.fixture(scope="module")
def cluster():
    import distributed

    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **settings) as cluster:
        yield cluster


@pytest.mark.parametrize("options", [("--resamples", 5), ("--measure", "ncd")])
def test_a_cluster_gives_the_same_result(run, cluster, options):
    local = run("tree", URALIC, "--json", *options).stdout
    assert json.loads(run("tree", URALIC, "--json", "--scheduler", cluster.scheduler_address, *options).stdout) == (
        json.loads(local)
    )


def test_a_cluster_gives_an_analysis_with_the_same_bytes(run, cluster, tmp_path):
    files = []
    for name, options in (("local", ()), ("remote", ("--scheduler", cluster.scheduler_address))):
        run("analyze", "--example", "--resamples", 5, "-o", tmp_path / name, *options)
        files.append({path.name: path.read_bytes() for path in (tmp_path / name).rglob("*.*")})
    assert files[0] == files[1] and {"laws.tsv", "models.tsv", "report.html"} <= files[0].keys()


def test_a_cluster_finds_the_same_cognates(example, cluster):
    words = replace(example, forms=tuple(form._replace(concept=form.sets[0].set) for form in example.forms))
    assert etymon.find_cognates(words, scheduler=cluster.scheduler_address).rows() == etymon.find_cognates(words).rows()


@pytest.mark.parametrize("find", [etymon.find_loans, etymon.find_families])
def test_loans_and_kinship_run_on_a_cluster_and_resume(example, cluster, tmp_path, monkeypatch, find):
    for name, value in {"MOST_CELLS": 0, "BLOCK": 2, "GUESTS": 1}.items():
        monkeypatch.setattr(f"etymon.tasks.loans.finding.{name}", value)
    words = replace(example, forms=tuple(form._replace(concept=form.sets[0].set) for form in example.forms))

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), CheckpointFolder(tmp_path) as checkpoint:
        find(words, scheduler=cluster.scheduler_address, checkpoint=checkpoint, progress=stop)
    with CheckpointFolder(tmp_path) as checkpoint:
        resumed = find(words, scheduler=cluster.scheduler_address, checkpoint=checkpoint)
        assert checkpoint.resumed
    assert resumed.rows() == find(words).rows()


def test_the_work_of_a_dead_worker_is_done_again(example, cluster):
    with cluster.get_client() as client:
        victim = next(iter(client.run(os.getpid).values()))
    slow = {"measure": "ncd", "search": "thesis"}
    wordlist, told = example, []

    def progress(done, total):
        told.append(done)
        if done == 2:
            os.kill(victim, 9)

    matrix = etymon.measure_distances(wordlist, scheduler=cluster.scheduler_address, progress=progress, **slow)
    assert len(told) > 10
    assert (matrix.values == etymon.measure_distances(wordlist, **slow).values).all()


def test_a_scheduler_that_does_not_answer_is_refused(run, monkeypatch):
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:  # holds a port without listening on it
        ours.bind(("127.0.0.1", 0))
        done = run("distances", URALIC, "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}", status=2)
    assert "no scheduler answers" in done.stderr


@contextmanager
def dask_process(tmp_path, role, package=None):
    """A scheduler or worker on loopback. With `package`, that is the code of the etymon that it finds."""
    environment = dict(os.environ)
    if package is not None:
        (folder := tmp_path / role / "etymon").mkdir(parents=True)
        (folder / "__init__.py").write_text("")
        (folder / "version.py").write_text(package)
        environment["PYTHONPATH"] = os.pathsep.join([str(folder.parent), *site.getsitepackages()])
    flags = ["-S"] * (package is not None)  # or the import hook of an editable installation would come first
    command = [sys.executable, *flags, "-m", "dask", role, "--scheduler-file", "cluster.json", "--host", "127.0.0.1"]
    command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    command += ["--port", "0"] if role == "scheduler" else ["--no-nanny", "--nthreads", "1"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def address_in(folder):
    for _ in range(1200):
        if (file := folder / "cluster.json").exists() and file.read_text().endswith("}"):
            return json.loads(file.read_text())["address"]
        time.sleep(0.05)
    pytest.fail("the scheduler did not start")


@pytest.mark.process
@pytest.mark.parametrize(
    ("scheduler", "worker", "message"),
    [
        ("raise ImportError('absent')", None, "the scheduler at .* cannot load etymon"),
        (None, "raise ImportError('absent')", "the worker at .* cannot load etymon"),
        (None, "__version__ = '0.0.1'", "the worker at .* has etymon 0.0.1"),
    ],
)
def test_a_cluster_without_this_etymon_is_refused(example, tmp_path, scheduler, worker, message):
    with ExitStack() as stack:
        stack.enter_context(dask_process(tmp_path, "scheduler", scheduler))
        if worker:
            stack.enter_context(dask_process(tmp_path, "worker", worker))
        with pytest.raises(InputError, match=message):
            etymon.measure_distances(example, scheduler=address_in(tmp_path))


@pytest.mark.process
@pytest.mark.parametrize(("victim", "message"), [(0, "did not finish the work"), (1, "all workers of .* are gone")])
def test_a_cluster_that_dies_is_refused(tmp_path, monkeypatch, victim, message):
    monkeypatch.setattr(parallel, "RESTART_SECONDS", 0.2)
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 2)
    monkeypatch.setattr(parallel, "_WATCH_SECONDS", 0.1)
    with dask_process(tmp_path, "scheduler") as scheduler, dask_process(tmp_path, "worker") as worker:
        results = parallel.run_each(time.sleep, [0.2] * 100, scheduler=address_in(tmp_path))
        next(results)
        (scheduler, worker)[victim].kill()
        with pytest.raises(InputError, match=message):
            list(results)
