"""Saving a draft, and asking before anything is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.core.faults import BadInput
from game.core.shipped import SCENARIOS
from game.files.drafts.draft import Draft
from game.ui.editor.editor_state import EditorState
from game.ui.kit.dialogs import Message
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.inputs import Action


class Filing:
    """`saved` is told of each file that is written."""

    def __init__(self, state: EditorState, saved: Callable[[Path], object]) -> None:
        self._state, self._app, self._draft, self._saved = state, state.app, state.draft, saved
        self._question: Message | None = None
        self._title = state.words("title")  # as its file has it

    def save(self, then: Action | None = None) -> None:
        """A draft that has no file yet gets one among the user's own."""
        if self._retitled() and (old := self._draft.path):
            text = (
                f'{old.name} holds "{self._title[:80]}". Keep that, and save "{self._state.words("title")[:80]}" '
                "as a scenario of its own?"
            )
            both = ("Keep both", lambda: self._write(self._fresh_path(), then))
            answers = (("Replace it", partial(self._replace, then)), ("Cancel", None), both)
            self._app.push(Message(self._app, "The title has changed", text, answers))
        else:
            self._replace(then)

    def _replace(self, then: Action | None) -> None:
        path = self._draft.path or self._fresh_path()
        if self._draft.changed_on_disk():
            text = f"Another program has changed {path.name} since you opened it. Saving would replace those changes."
            answers = (("Replace them", partial(self._write, path, then)), ("Save as…", self.save_as), ("Cancel", None))
            self._app.push(Message(self._app, "The file has changed", text, answers))
        else:
            self._write(path, then)

    def save_as(self) -> None:
        path = self._draft.path or self._fresh_path()
        path = path.with_name(self._fresh_path().name) if self._retitled() else path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError:
            path = Path.cwd() / path.name
        self._app.push(FileDialog(self._app, "Save the scenario", path.parent, (".toml",), self._write, path.name))

    def save_aside(self) -> Path:
        """Write a copy among the user's own, and go on with the draft's file as it was. Raises BadInput."""
        Draft(self._draft.text, self._draft.folder).save(path := self._fresh_path())
        return path

    def before_leaving(self, leave: Action) -> None:
        """Ask what is to become of the changes, and then `leave` unless the player would rather stay."""
        if self._question:
            self._question.close()
        text = f'"{self._state.words("title")[:80] or "The scenario"}" has changes that are not saved.'
        answers = (("Discard them", leave), ("Keep editing", None), ("Save", partial(self.save, leave)))
        self._question = Message(self._app, "Save your changes?", text, answers)
        self._app.push(self._question)

    def _retitled(self) -> bool:
        return self._draft.path is not None and self._title not in ("", self._state.words("title"))

    def _fresh_path(self) -> Path:
        # It would otherwise hide the shipped scenario of that name from the commands.
        return self._draft.fresh_path([path.stem for path in SCENARIOS.glob("*.toml")])

    def _write(self, path: Path, then: Action | None = None) -> None:
        try:
            self._draft.save(path)
        except BadInput as error:
            self._app.report(error)
            return
        self._title = self._state.words("title")
        self._state.refresh()
        self._app.notify(f"Saved as {path}")
        self._saved(path.absolute())
        if then:
            then()
