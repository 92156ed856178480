from authorship.workspace.store import *  # noqa: F403
