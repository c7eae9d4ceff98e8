"""A proof or a refutation, as text that also draws itself in a notebook."""
import base64
import html
from functools import cached_property

from ._library import Memory, encode, lib
from ._program import Program


def _explain(program: Program, position: str, options: dict[str, object]) -> str:
    memory = Memory()
    with program.borrow() as context:
        return context.text(
            lib.wyl_explain(context.program, encode(position), memory.new("WylExplainOptions *", options)))


class Explanation(str):
    """The text that `wyl explain` prints. A notebook shows the board above it."""

    _request: tuple[Program, str, dict[str, object]]

    @cached_property
    def svg(self) -> str | None:
        """The board with the main line as arrows. None for a term, or for several concepts."""
        program, position, options = self._request
        if not program.is_game or len(program.names) > 1:
            return None
        return _explain(program, position, {**options, "svg": {"path": "-"}})

    def _repr_svg_(self) -> str | None:
        return self.svg

    def _repr_html_(self) -> str:
        """The picture is an image, so that its ids and styles cannot meet those of another."""
        text = f"<pre>{html.escape(self)}</pre>"
        if self.svg is None:
            return text
        data = base64.b64encode(self.svg.encode()).decode()
        return f'<img alt="The position and the main line" src="data:image/svg+xml;base64,{data}"/>{text}'


def explain(program: Program, position: str, options: dict[str, object]) -> Explanation:
    explanation = Explanation(_explain(program, position, options))
    explanation._request = program, position, options
    return explanation
