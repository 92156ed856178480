"""Controls whose value lives outside them: in the address, the workspace or the tab."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st

from authorship.errors import AuthorshipError, SettingError
from authorship.storage.codecs import SchemaError, from_fields
from pages.shared import address, browser_tab, current, notices
from pages.shared.text import literal

_Settings = TypeVar("_Settings")


def bind(key: str, shown: Any, keep: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that make a control show `shown`, and give `keep` each value that the user chooses.

    If `shown` has changed for another cause, a new control takes the place of the old. Were the old one given
    the new value, a browser that still had the one before would send it back, as if it were a choice.
    """
    controls = browser_tab.this().controls
    browser_tab.this().drawn.add(key)
    turn, touched = controls.get(key, (0, False))
    drawn = f"{key}~{turn}" if turn else key
    if drawn not in st.session_state:
        touched = False
    elif not _same(st.session_state[drawn], shown):
        turn, touched, drawn = turn + 1, False, f"{key}~{turn + 1}"
    controls[key] = (turn, touched)
    if not touched:  # Telling a control its own value would pull it back while a key is held.
        st.session_state[drawn] = shown

    def changed() -> None:
        nonlocal shown
        if _same(value := st.session_state[drawn], shown):
            return  # Streamlit reports a change whenever a browser mentions a control that has gone.
        shown = value
        if controls[key][0] == turn:
            controls[key] = (turn, True)
        try:
            keep(value)
        except AuthorshipError as error:
            notices.say(literal(str(error)))

    return {"key": drawn, "on_change": changed}


def in_address(key: str, options: Sequence[str], control: str = "") -> dict[str, Any]:
    """The arguments that keep a choice among `options` in the address. At first it is the first."""
    shown = address.get(key) if address.get(key) in options else options[0]
    return bind(control or key, shown, lambda value: address.change(**{key: value}))


def in_settings(key: str, options: Sequence[Any] | None, default: Any) -> dict[str, Any]:
    """The arguments that keep a control's value as the setting `key`.

    A list is a choice of several `options`. A default of None is that of an empty box for a number.
    """
    value = setting(key)
    if options is None:
        fits = isinstance(value, (int, float) if default is None else type(default))
    elif isinstance(default, list):
        fits = isinstance(value, list) and all(one in options for one in value)
    else:
        fits, value = True, next((option for option in options if option == value), default)
    return bind(key, value if fits else default, lambda value: set_setting(key, value))


def setting(key: str) -> Any:
    """This tab's value of a setting. A new tab starts with the one chosen last."""
    settings = browser_tab.this().settings
    if key not in settings:
        settings[key] = current.workspace().recall(key)
    return settings[key]


def settings_of(kind: type[_Settings], key: str) -> _Settings:
    """A dataclass from a setting that holds its fields. If that does not fit, the defaults."""
    try:
        return from_fields(kind, setting(key))
    except (SchemaError, SettingError):
        return kind()


def set_setting(key: str, value: Any) -> None:
    browser_tab.this().settings[key] = value
    current.workspace().remember(key, value)


def _same(first: Any, second: Any) -> bool:
    if isinstance(first, float) and isinstance(second, float):
        return math.isclose(first, second)
    return bool(first == second)
