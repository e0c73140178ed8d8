"""The docstrings under a class's fields, which Python does not keep.

Pydantic's `use_attribute_docstrings` reads the source again for each class as it is defined, which
makes start-up a third slower. Here a module is parsed once, and only when a schema is asked for.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


@cache
def field_docstrings(module: str) -> dict[str, dict[str, str]]:
    """By class name, then by field."""
    nodes = ast.walk(ast.parse(inspect.getsource(sys.modules[module])))
    return {node.name: _of_class(node) for node in nodes if isinstance(node, ast.ClassDef)}


def _of_class(node: ast.ClassDef) -> dict[str, str]:
    found = {}
    for pair in pairwise(node.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=field)), ast.Expr(ast.Constant(str(text))):
                found[field] = inspect.cleandoc(text)
    return found
