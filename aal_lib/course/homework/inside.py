"""What runs in a submission's kernel. It talks to the marker through Jupyter's ``input``."""

import json
import pickle
import sys
from base64 import b64decode
from functools import partial
from typing import Any

from IPython.core.getipython import get_ipython

from aal_lib.exercises import apart

MEMORY, LARGEST_FILE = 4 * 2**30, 2**27  # bytes


def prepare() -> None:
    sys.modules[f"{__package__}.problems"] = None  # type: ignore[assignment]
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))


def _shell() -> Any:
    return get_ipython()


def _tell(message: dict[str, Any]) -> Any:
    """The marker can be trusted, so it may reply with a pickle. The student's code cannot."""
    return pickle.loads(b64decode(_shell().kernel.raw_input(json.dumps(message))))


def _oracle(place: int, *arguments: Any) -> Any:
    answer, refusal = _tell({"oracle": place, "arguments": apart.pack(arguments)})
    if refusal:
        raise ValueError(refusal)
    return answer


def value(name: str) -> None:
    _tell({"reply": {"answer": apart.pack(_shell().user_ns.get(name))}})


def call(name: str, pickled: str) -> None:
    arguments, oracles = pickle.loads(b64decode(pickled))
    for place in oracles:
        arguments[place] = partial(_oracle, place)
    function = _shell().user_ns.get(name)
    _tell({"reply": apart.attempt(function, arguments) if function else {"unwritten": True}})
