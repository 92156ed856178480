"""The app's navigation. Start it with `authorship app` or `streamlit run app.py`."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Receive, Scope, Send

HERE = str(Path(__file__).parent)
if HERE not in sys.path:
    sys.path.insert(0, HERE)


def main() -> None:
    from pages.shared import warm_up

    with warm_up.held_back():
        draw()


def draw() -> None:
    from pages.sections.attribute import drafts
    from pages.shared import address, fragments, mistakes, navigation, sidebar

    st.set_page_config(page_icon=navigation.ICON, layout="wide")
    st.logo(navigation.LOGO, size="large")
    navigation.equip_browser()
    with mistakes.handled():
        address.arrive()
        drafts.store()
        fragments.note_names()
        sidebar.show()
    page = st.navigation(navigation.all_pages(), expanded=navigation.IN_VIEW)
    with mistakes.handled():
        page.run()


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    from pages.shared import downloads, warm_up

    downloads.protect()
    with warm_up.running():
        yield


def own_pages_only(inner: ASGIApp) -> ASGIApp:
    """Refuse a socket from any other site. Streamlit would first ask an outside service for our address."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            own = [f"{scheme}://{headers.get('host')}" for scheme in ("http", "https")]
            if any(origin not in own for origin in headers.getlist("origin")):
                return await send({"type": "websocket.close", "code": 1008})
        return await inner(scope, receive, send)

    return guarded


# With a plain script, a deep link to a fresh server would run a page without this file.
app = st.App(main, lifespan=lifespan, middleware=[Middleware(own_pages_only)])
