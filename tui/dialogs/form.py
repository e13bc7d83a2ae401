"""A form: settings in a tree whose branches fold, with a line that explains the one under the cursor."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from rich.cells import set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static, Tree
from textual.widgets.tree import TreeNode

from server.game.options import Option, Value
from server.game.refusal import Refused
from tui.dialogs.dialog import Dialog
from tui.dialogs.menu import Menu
from tui.drawing.look import Colour, hex_of
from tui.widgets.entries import Entry, numbered

# The column where values start, and how far each level of the tree is indented.
_VALUES_AT, _INDENT = 21, 2


class Group(NamedTuple):
    label: str
    about: str
    # Each is the name of a setting, or another group.
    rows: Sequence["str | Group"]


Row = str | Group


class _Rows(Tree[Row]):
    """The arrows run off either end to the form's other controls."""

    def on_resize(self) -> None:
        # A scroll bar that is hidden as the box grows would come back with its old position.
        self.vertical_scrollbar.position = self.scroll_y

    def action_cursor_down(self) -> None:
        if self.cursor_line == self.last_line:
            self.screen.focus_next()
        else:
            super().action_cursor_down()

    def action_cursor_up(self) -> None:
        if self.cursor_line == 0:
            self.screen.focus_previous()
        else:
            super().action_cursor_up()


class Form(Dialog):
    AUTO_FOCUS = "Tree"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    def __init__(self, heading: str, rows: Sequence[Row], values: Mapping[str, Any]) -> None:
        super().__init__(heading)
        self.values = dict(values)
        self._rows = rows
        self._labelled: list[tuple[TreeNode[Row], int]] = []
        self._tree = _Rows("")
        self._tree.show_root = self._tree.show_guides = False
        self._tree.guide_depth = _INDENT
        self._meaning = Static(id="meaning")

    def option(self, name: str) -> Option:
        """A setting's label and its values, as they stand with the other settings."""
        raise NotImplementedError

    def change(self, name: str, value: Value) -> None:
        """Update `values`, or raise `Refused`."""
        raise NotImplementedError

    def summary(self, group: Group) -> str:
        """What is shown beside a group's name."""
        return ""

    def word(self, name: str, value: Value) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return str(value or "none").replace("-", " ")

    def complain(self, reason: str) -> None:
        self._meaning.update(Content.styled(reason, "bold on $alert"))

    def compose_body(self) -> ComposeResult:
        self._add(self._tree.root, self._rows, depth=0)
        yield self._tree
        yield self._meaning

    def on_mount(self) -> None:
        self._tree.cursor_line = 0
        self.query_one("#box").border_subtitle = "Tap a row, or use the arrows"

    def on_tree_node_highlighted(self) -> None:
        self._explain()

    def on_tree_node_expanded(self, event: Tree.NodeExpanded[Row]) -> None:
        if event.node.children:
            self.add_class("-unfolded")
            self.call_after_refresh(self._tree.scroll_to_node, event.node.children[-1], animate=False)

    def on_tree_node_selected(self, event: Tree.NodeSelected[Row]) -> None:
        """A setting with two values is switched. One with more opens a menu of them."""
        name = event.node.data
        if not isinstance(name, str):
            return
        option = self.option(name)
        if len(option.meanings) <= 2:
            self.action_turn(1)
            return
        values = option.meanings.items()
        entries = [Entry("", self.word(name, value), partial(self._set, name, value), note) for value, note in values]
        start_at = list(option.meanings).index(self.values[name])
        self.app.push_screen(Menu(option.label, numbered(entries), start_at=start_at))

    def action_turn(self, step: int) -> None:
        node = self._tree.cursor_node
        if node is None or not self._tree.has_focus:
            (self.focus_next if step > 0 else self.focus_previous)()
        elif isinstance(name := node.data, str):
            values = list(self.option(name).meanings)
            self._set(name, values[(values.index(self.values[name]) + step) % len(values)])
        elif node.is_expanded != (step > 0):
            node.toggle()

    def _set(self, name: str, value: Value) -> None:
        try:
            self.change(name, value)
        except Refused as refusal:
            self.complain(refusal.reason)
            return
        for node, depth in self._labelled:
            assert node.data
            node.set_label(self._label(node.data, depth))
        self._explain()

    def _add(self, parent: TreeNode[Row], rows: Sequence[Row], depth: int) -> None:
        for row in rows:
            node = parent.add(self._label(row, depth), row, allow_expand=isinstance(row, Group))
            self._labelled.append((node, depth))
            if isinstance(row, Group):
                self._add(node, row.rows, depth + 1)

    def _label(self, row: Row, depth: int) -> Text:
        room = _VALUES_AT - _INDENT * depth
        if isinstance(row, Group):
            name = set_cell_size(row.label, room - len(Tree.ICON_NODE))
            return Text.assemble((name, "bold"), (self.summary(row), hex_of(Colour.MUTED)))
        name = set_cell_size(self.option(row).label, room)
        return Text.assemble(name, (f"{self.word(row, self.values[row])} ", f"bold {hex_of(Colour.GOLD)}"))

    def _explain(self) -> None:
        row = self._tree.cursor_node.data if self._tree.cursor_node else None
        if isinstance(row, Group):
            self._meaning.update(Content(row.about), layout=False)
        elif row:
            self._meaning.update(Content(self.option(row).meanings[self.values[row]]), layout=False)
