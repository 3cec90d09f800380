"""Recording the call that made a result, and making the result again from that record.

A recipe is a JSON value: ``{"call": "module:function", "arguments": {...}}``, with ``"part"`` if the result is an
attribute or an item of what the call returned. An argument that is itself a result stands as its own recipe, so a
recipe leads back to `read` and its options. Data has a ``"digest"`` beside it, by which a change is noticed.
"""

import dataclasses
import functools
import hashlib
import inspect
import json
import os
import pkgutil
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from numbers import Integral, Real
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from etymon.errors import InputError
from etymon.garbage_collection import garbage_collection_paused
from etymon.results import Provenance
from etymon.version import __version__

P = ParamSpec("P")
T = TypeVar("T")

_NO_BEARING = {"cls", "jobs", "progress", "scheduler", "checkpoint"}
_PACKAGE = Path(__file__).parent


def digest_of(*parts: str | bytes) -> str:
    """A short hash of these texts and bytes."""
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8))
        digest.update(data)
    return digest.hexdigest()[:16]


@functools.cache
def weights_digest() -> str:
    """Of the fitted weights and the charts of sounds that are installed, whatever their line ends."""
    files = sorted([*_PACKAGE.glob("*/data/*.*"), *_PACKAGE.glob("tasks/*/data/*.*")], key=Path.as_posix)
    return digest_of(*(file.read_bytes().replace(b"\r", b"") for file in files))


def recorded(function: Callable[P, T]) -> Callable[P, T]:
    """Make a function note its call in the `provenance` of its result, or of each in a list."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        call = signature.bind(*args, **kwargs)
        given, arguments = call.arguments, {}
        if getattr(data := next(iter(given.values()), None), "aliases", None):
            given.update(data.without_aliases(given))  # type: ignore[union-attr]
        for name, value in given.items():
            if name == "source" and function.__name__ == "read" and not _are_paths(value):
                arguments[name] = {"unrecorded": "table"}  # rows in memory are data, and too many to keep
            elif name not in _NO_BEARING:
                given[name] = list(value) if isinstance(value, Iterator) else value
                if given[name] is not (default := signature.parameters[name].default):
                    arguments |= {name: found} if (found := plain(given[name])) != plain(default) else {}
        recipe = {"call": _name(function), "arguments": arguments}
        with garbage_collection_paused():
            result: Any = function(*call.args, **call.kwargs)
        if isinstance(result, list):
            result = [stamped(one, recipe | {"part": k}) for k, one in enumerate(result)]
        elif result is not None:
            result = stamped(result, recipe, given.values())
        return result  # type: ignore[no-any-return]

    vars(wrapper)["recorded"] = True
    return wrapper


def _are_paths(source: object) -> bool:
    return all(isinstance(one, str | os.PathLike) for one in (source if isinstance(source, list | tuple) else [source]))


def with_recipe(provenance: Provenance, recipe: Mapping[str, object]) -> Provenance:
    other = dataclasses.replace(provenance)
    vars(other).update(recipe=recipe, weights=weights_digest())
    return other


def stamped(result: T, recipe: Mapping[str, object], inputs: Collection[object] = ()) -> T:
    """A copy of a result with this recipe. What it holds without a recipe, or with an input's, is a part of it."""
    own, other = getattr(result, "provenance", Provenance()), object.__new__(type(result))
    vars(other).update(vars(result), provenance=with_recipe(own, recipe))
    for name, held in vars(result).items():
        made = getattr(held, "provenance", None)
        if not isinstance(made, Provenance) or any(one is held for one in inputs):
            continue
        if not made.recipe or any(getattr(one, "provenance", None) is made for one in inputs):
            vars(other)[name] = stamped(held, {**recipe, "part": name})
    return other


def recipe_of(maker: type, arguments: Mapping[str, object]) -> dict[str, object]:
    """The recipe of an object that a class makes from these keywords."""
    return {"call": _name(maker), "arguments": {name: plain(value) for name, value in arguments.items()}}


def plain(value: Any) -> Any:
    """An argument as a JSON value."""
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(made := getattr(value, "provenance", None), Provenance):
        digest = {"digest": value.digest} if hasattr(value, "digest") else {}
        return {**(made.recipe or {"unrecorded": type(value).__name__}), **digest}
    if isinstance(value, Mapping):
        return {"items": plain(list(value.items()))}
    if dataclasses.is_dataclass(value) and type(value).__module__.startswith("etymon."):
        return recipe_of(type(value), {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init})
    return list(map(plain, value)) if isinstance(value, Collection) else {"unrecorded": type(value).__name__}


def _name(maker: Any) -> str:
    return f"{maker.__module__}:{maker.__qualname__}"


def _maker(name: str) -> Any:
    """The recorded function or plain value class of this name. Nothing else may be called, as it might write files."""
    with suppress(ImportError, AttributeError, ValueError):
        maker = pkgutil.resolve_name(name) if name.startswith("etymon.") else None
        if maker and (getattr(maker, "recorded", False) or dataclasses.is_dataclass(maker)) and _name(maker) == name:
            return maker
    raise InputError(f"{name!r} makes no result of etymon", "give a provenance as it was written")


def remake(provenance: Provenance | Mapping[str, Any], *data: object) -> Any:
    """Make a result again from its provenance, or from what a command printed with ``--json``.

    The files are read as they were then. It is refused if their words, the version or the weights differ.

    Args:
        data: Wordlists, matrices or trees that came from no file, or whose file has moved. Their digests place them.
    """
    made = dataclasses.asdict(provenance) if isinstance(provenance, Provenance) else provenance
    if not made.get("recipe"):
        raise InputError("this provenance records no call", "give that of a result as etymon returned it")
    if (made["version"], made["weights"]) != (__version__, weights_digest()):
        cause = f"the result is of etymon {made['version']} with the weights {made['weights']}"
        raise InputError(cause, f"install those in place of {__version__} with {weights_digest()}")
    at_hand = {getattr(one, "digest", ""): one for one in data}

    @functools.cache  # a wordlist that several steps name is read once
    def call(name: str, arguments: str) -> Any:
        return _maker(name)(**{key: build(value) for key, value in json.loads(arguments).items()})

    def build(value: Any) -> Any:
        if not isinstance(value, dict):
            return tuple(map(build, value)) if isinstance(value, list) else value
        if "items" in value:
            return dict(build(value["items"]))
        if value.get("digest") in at_hand:
            return at_hand[value["digest"]]
        if "unrecorded" in value:
            raise InputError(
                f"the result rests on a {value['unrecorded']} that came from no file", "pass that data too"
            )
        found = call(value["call"], json.dumps(value["arguments"]))
        if (part := value.get("part")) is not None:
            found = found[part] if isinstance(part, int) else getattr(found, part)
        if "digest" in value and found.digest != value["digest"]:
            cause = "the data is not what the result was made from"
            raise InputError(cause, "pass that data too", getattr(found, "source", ""))
        return found

    return build(made["recipe"])
