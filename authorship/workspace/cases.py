from authorship.workspace.case_files import *  # noqa: F403
from authorship.workspace.case_files import CaseFile

SavedCase = CaseFile
