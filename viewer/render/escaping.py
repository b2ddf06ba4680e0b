"""Jinja's autoescaping, with a short cut. A board prints a thousand numbers and ids that need none."""

import re
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

_needs_escaping = re.compile("[&<>\"']").search


def escaped(value: Any) -> str:
    """The same text as `markupsafe.escape` gives."""
    kind = type(value)
    if kind is Markup or (kind is str and not _needs_escaping(value)):
        text: str = value
        return text
    return str(value) if kind is int or kind is float else escape(value)


class _Generator(CodeGenerator):
    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        if frame.eval_ctx.autoescape and not frame.eval_ctx.volatile and finalize.src is None:
            self.write("environment.escaped(")
        else:
            super()._output_child_pre(node, frame, finalize)


def escape_quickly(jinja: Environment) -> None:
    jinja.extend(escaped=escaped)
    jinja.code_generator_class = _Generator
