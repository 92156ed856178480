from authorship.workspace.computations import *  # noqa: F403
