"""Whether the modules that have C types in a `.pxd` file run compiled, or as plain Python."""

from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec


def is_compiled() -> bool:
    spec = find_spec(".alignment", __package__)
    return spec is not None and isinstance(spec.loader, ExtensionFileLoader)
