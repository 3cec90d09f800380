"""Pictures of trees and matrices: every name is there as text, inside the figure."""

import pytest

from etymon import InputError, plot
from etymon.phylo import join_tree
from phylo_helpers import AWKWARD, noisy_matrix

MATRIX = noisy_matrix(12, 1, names=AWKWARD[:12])


def names_inside(ax):
    ax.figure.draw_without_rendering()
    boxes = {text.get_text(): text.get_window_extent() for text in ax.texts}
    return {name for name, box in boxes.items() if all(ax.figure.bbox.contains(*corner) for corner in box.corners())}


def test_the_tree_shows_every_name():
    tree = join_tree(MATRIX)
    plot.tree(tree, ax := plot.new_axes(*plot.tree_size(tree)))
    assert names_inside(ax) >= set(MATRIX.names)


def test_the_heat_map_shows_every_name():
    plot.heat_map(MATRIX, ax := plot.new_axes(*plot.heat_map_size(MATRIX)))
    assert names_inside(ax) >= set(MATRIX.names)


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
