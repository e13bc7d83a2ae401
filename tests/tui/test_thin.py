"""The full screen decides nothing. import-linter keeps out steps and views, but can't allow one name of a module."""

import ast
from pathlib import Path

import tui


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in node.names)


def test_no_file_names_a_tables_command_or_a_step():
    imported = {name for path in Path(tui.__file__).parent.rglob("*.py") for name in imports_of(path)}
    assert "server.present.presenter.Presenter" in imported
    # A link is handed on to the presenter as it came, so its type is all that is known of it.
    commands = {name for name in imported if ".commands" in name} - {"server.table.commands.Command"}
    assert commands | {name for name in imported if name.endswith((".Step", ".steps"))} == set()
