"""The last step in reading a file of any format. Structure and repetition decide, in whatever language."""

from authorship.corpus import reasons
from authorship.corpus.own_words.boilerplate import without_boilerplate
from authorship.corpus.own_words.events import (
    events_by_handle,
    named_events,
    placeholders,
    relayed,
    without_app_tags,
)
from authorship.corpus.own_words.quotations import without_marked_lines, without_repeated_words
from authorship.corpus.own_words.reactions import reactions, without_reply_lines
from authorship.corpus.readers.base import Reading
from authorship.corpus.sources import CHATS, DOCUMENTS, MAIL, POSTS, kind_of
from authorship.text.artefacts import Artefact


def own_words_only(reading: Reading) -> Reading:
    """Posts and documents answer nothing in their file. Any other table may hold a conversation, but has to
    show that, since its texts may as well be posts that several people copied.
    """
    kind = CHATS if reading.from_phone else kind_of(reading.source)
    if kind in {POSTS, DOCUMENTS}:
        return reading
    is_chat = kind == CHATS
    if kind != MAIL:
        reading = reading.leaving_out(placeholders(reading.usable), reasons.PLACEHOLDER)
        reading = reading.leaving_out(reactions(reading.usable, is_chat=is_chat), reasons.REACTION)
        reading = reading.leaving_out(named_events(reading.usable), reasons.SYSTEM)
        reading = reading.leaving_out(relayed(reading.usable, is_chat=is_chat), reasons.FORWARD)
        reading = reading.changing(without_app_tags(reading.usable), Artefact.HTML_TAGS)
    if reading.source.format.startswith("Messenger"):
        reading = reading.leaving_out(events_by_handle(reading.usable), reasons.SYSTEM)
    if is_chat:
        reading = reading.changing(without_reply_lines(reading.usable), Artefact.QUOTATION)
    if is_chat or kind == MAIL:
        reading = reading.changing(
            without_boilerplate(reading.usable, signatures=not is_chat), Artefact.BOILERPLATE
        )
    reading = reading.changing(without_marked_lines(reading.usable), Artefact.QUOTATION, reasons.FORWARD)
    own = without_repeated_words(reading.usable, unannounced=is_chat or kind == MAIL)
    return reading.changing(own, Artefact.QUOTATION, reasons.FORWARD)
