"""Pictures of trees and matrices: every name is there as text, inside the figure."""

import pytest

from etymon import InputError, plot
from etymon.phylo import join_tree, neighbor_net, noise_experiment
from phylo_helpers import AWKWARD, noisy_matrix

MATRIX = noisy_matrix(12, 1, names=AWKWARD[:12])


def names_inside(ax):
    ax.figure.draw_without_rendering()
    cut = [text for text in ax.texts if ax.figure.bbox.count_contains(text.get_window_extent().corners()) < 4]
    return {text.get_text().strip() for text in ax.texts} - {text.get_text().strip() for text in cut}


def test_the_tree_shows_every_name():
    tree = join_tree(MATRIX)
    plot.tree(tree, ax := plot.new_axes(*plot.tree_size(tree)))
    assert names_inside(ax) >= set(MATRIX.names)


@pytest.mark.parametrize("matrix", [MATRIX, noisy_matrix(60, 1, names=tuple(f"WIDE WOMAN {i}" for i in range(60)))])
def test_the_heat_map_and_the_network_show_every_name(matrix):
    plot.heat_map(matrix, ax := plot.new_axes(*plot.heat_map_size(matrix)))
    assert names_inside(ax) >= set(matrix.names)
    network = neighbor_net(matrix)
    plot.network(network, ax := plot.new_axes(*plot.network_size(network)))
    assert names_inside(ax) >= set(matrix.names)


def test_the_noise_plot_has_both_curves():
    experiment = noise_experiment(MATRIX, sigmas=[0, 1], repeats=3)
    plot.noise(experiment, ax := plot.new_axes())
    assert [line.get_ydata()[1] for line in ax.lines] == [experiment.levels[1].perturbed, experiment.levels[1].averaged]


@pytest.mark.parametrize(("suffix", "start"), [(".svg", b"<?xml"), (".pdf", b"%PDF"), (".png", b"\x89PNG")])
def test_a_picture_has_the_same_bytes_each_time(tmp_path, suffix, start):
    for name in "ab":
        plot.tree(join_tree(MATRIX), ax := plot.new_axes(3, 2))
        plot.save(ax, tmp_path / f"{name}{suffix}")
    assert (tmp_path / f"a{suffix}").read_bytes() == (tmp_path / f"b{suffix}").read_bytes()
    assert (tmp_path / f"a{suffix}").read_bytes().startswith(start)


def test_an_unknown_picture_format_is_refused(tmp_path):
    with pytest.raises(InputError, match="picture format"):
        plot.save(plot.new_axes(), tmp_path / "tree.bmp")


def test_fit_draws_the_correspondences_of_a_model_without_trees(run, tmp_path):
    (data := tmp_path / "words.tsv").write_text("A\tB\npata\tfada\nkuri\thuri\n")
    run("fit", data, "A", "B", "--plot", tmp_path / "pair.svg")
    assert all(f"<!-- {sound} -->" in (tmp_path / "pair.svg").read_text("utf-8") for sound in "pfkh")
