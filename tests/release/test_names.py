"""Every call that a release's docs allowed is still allowed, but for the breaks listed here.

A release's ``names.json``, written by record_names.py, maps each name to its `parameters`.
"""

import inspect
import json
import pkgutil
import re
from pathlib import Path

import pytest

# The parameters that changed on purpose since a release, or GONE. CHANGELOG.md has a step for each.
GONE = ["the name"]
SINCE_1_1 = {
    "aal_lib.figures.adversary.duel": GONE,
    "aal_lib.figures.circle.slices": GONE,
    "aal_lib.figures.line.both_answers": GONE,
    "aal_lib.figures.measures.interval_ball": GONE,
    "aal_lib.figures.passive.all_labelings": GONE,
    "aal_lib.figures.scaling.update": GONE,
    "aal_lib.figures.sphere.wedge": GONE,
    "aal_lib.figures.splitting.split": GONE,
    "aal_lib.figures.tilted.transfer_proof": GONE,
    "aal_lib.figures.upper.tile_and_band": GONE,
    "aal_lib.noisy_binary_search": ["eta"],  # it has no default
}
BREAKS = {"1.1.0": SINCE_1_1, "2.0.0": {}}

RELEASED = [
    pytest.param(name, signature, path.parent.name, id=f"{path.parent.name}-{name}")
    for path in sorted(Path(__file__).parent.glob("*/names.json"))
    for name, signature in json.loads(path.read_text(encoding="utf-8")).items()
]


def parameters(value):
    """[name, kind, default] for each parameter, or None for what cannot be called."""
    if not callable(value) or getattr(value, "_is_protocol", False):
        return None
    return [
        [
            p.name,
            p.kind.name,
            None if p.default is p.empty else re.sub(r" at 0x\w+", "", repr(p.default)),
        ]
        for p in inspect.signature(value).parameters.values()
    ]


def breaks(old, new):
    """The parameters for which some call that suited `old` fails, or means something else."""
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    broken = []
    for place, (name, kind, default) in enumerate(old):
        if name not in now:
            broken.append(name)
            continue
        new_place, new_kind, new_default = now.pop(name)
        moved = "POSITIONAL" in kind and new_place != place
        narrowed = new_kind != kind and (new_kind != "POSITIONAL_OR_KEYWORD" or "VAR" in kind)
        if moved or narrowed or default not in (None, new_default):
            broken.append(name)
    needed = [name for name, (_, kind, default) in now.items() if not (default or "VAR" in kind)]
    return broken + needed


@pytest.mark.parametrize(("name", "signature", "release"), RELEASED)
def test_a_released_name_takes_the_same_calls(name, signature, release):
    try:
        value = pkgutil.resolve_name(name)
    except (AttributeError, ImportError):
        found = GONE
    else:
        found = [] if signature is None else breaks(signature, parameters(value))
    assert found == BREAKS[release].get(name, [])


def test_each_intended_break_is_of_a_released_name():
    released = {case.id for case in RELEASED}
    assert {f"{release}-{name}" for release in BREAKS for name in BREAKS[release]} <= released


@pytest.mark.parametrize(
    ("later", "broken"),
    [
        (lambda a, b=1, c=2, *, d=3: 0, []),
        (lambda a, c=1: 0, ["b"]),
        (lambda a, b=2: 0, ["b"]),
        (lambda a, *, b=1: 0, ["b"]),
        (lambda a, c=0, b=1: 0, ["b"]),
        (lambda a, b=1, *, c: 0, ["c"]),
    ],
)
def test_a_break_is_noticed(later, broken):
    assert breaks(parameters(lambda a, b=1: 0), parameters(later)) == broken
