"""Resuming an interrupted run, and running on a Dask scheduler with two worker processes on loopback."""

import json
import os
import socket
import subprocess
import sys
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
