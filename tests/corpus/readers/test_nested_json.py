"""Model-written JSON in the shapes of many exports. The reader knows none of them by name."""

import json
import random

import pytest

from authorship.corpus.options import RecordsError
from authorship.corpus.reading import ColumnError, read
from authorship.errors import InputError

SAID = [("ada", "did the parcel reach you"), ("bo", "yes, a little squashed"), ("ada", "so much for the jam")]
WHEN = "2024-03-14T09:30:00Z"


def each(make):
    return [make(name, text) for name, text in SAID]


def tree(make, key):
    """Each message is a reply to the one before."""
    below = []
    for name, text in reversed(SAID):
        below = [make(name, text) | {key: below}]
    return below[0]


def youtube(name, text):
    return {
        "snippet": {
            "authorDisplayName": name,
            "textDisplay": f"<b>{text}</b>",
            "textOriginal": text,
            "publishedAt": WHEN,
        }
    }


def skype(name, text):
    return {
        "from": name,
        "displayName": None,
        "content": text,
        "originalarrivaltime": WHEN,
        "messagetype": "RichText",
    }


SHAPES = {
    "Skype": {
        "userId": "ada",
        "exportDate": "2025-01-01T00:00",
        "conversations": [
            {
                "id": "19:a",
                "displayName": "Plots",
                "MessageList": [
                    *each(skype),
                    skype("19:a", "<addmember>bo</addmember>") | {"messagetype": "ThreadActivity/AddMember"},
                ],
            }
        ],
    },
    "Discourse": {
        "title": "The parcel",
        "post_stream": {
            "posts": each(
                lambda name, text: {
                    "name": name.title(),
                    "username": name,
                    "created_at": WHEN,
                    "cooked": f"<p>{text}</p>",
                    "actions_summary": [{"id": 2, "count": 1}],
                }
            ),
            "stream": [1, 2, 3],
        },
        "suggested_topics": [
            {"title": f"Another topic {n}", "excerpt": "some words of it"} for n in range(9)
        ],
        "details": {"participants": [{"id": 1, "username": "ada"}], "created_by": {"username": "ada"}},
    },
    "Hacker News": tree(
        lambda name, text: {"author": name, "text": text, "created_at": WHEN, "options": []}, "children"
    ),
    "YouTube": {
        "kind": "youtube#commentThreadListResponse",
        "items": [
            {"snippet": {"topLevelComment": youtube(*SAID[0])}, "replies": {"comments": each(youtube)[1:]}}
        ],
    },
    "Google Chat": {
        "messages": each(
            lambda name, text: {
                "creator": {"name": name, "email": f"{name}@example.org", "user_type": "Human"},
                "created_date": "Thursday, March 14, 2024 at 9:30:00 AM UTC",
                "text": text,
            }
        ),
    },
    "Teams": {
        "value": each(
            lambda name, text: {
                "createdDateTime": WHEN,
                "lastModifiedDateTime": "2025-01-01T00:00:00Z",
                "from": {"user": {"id": "7", "displayName": name}},
                "body": {"contentType": "text", "content": text},
                "reactions": [{"user": {"displayName": "cy"}, "content": "like it a lot"}],
            }
        ),
    },
    "Matrix": {
        "room_name": "Plots",
        "messages": each(
            lambda name, text: {
                "type": "m.room.message",
                "sender": name,
                "origin_server_ts": 1710408600000,
                "content": {"msgtype": "m.text", "body": text},
            }
        ),
    },
    "GraphQL edges": {
        "data": {
            "media": {
                "edge_media_to_comment": {
                    "edges": each(
                        lambda name, text: {
                            "node": {
                                "text": text,
                                "created_at": 1710408600,
                                "owner": {"id": "1", "username": name},
                            }
                        }
                    )
                }
            }
        }
    },
    "Twitch": {
        "streamer": {"name": "cy"},
        "comments": each(
            lambda name, text: {
                "created_at": WHEN,
                "commenter": {"display_name": name},
                "message": {"body": text, "fragments": [{"text": text}]},
            }
        ),
    },
    "records under their ids": {
        "users": {"u1": {"name": "ada"}, "u2": {"name": "bo"}},
        "messages": {
            f"m{n}": {"user_id": "u1" if name == "ada" else "u2", "text": text, "ts": 1710408600}
            for n, (name, text) in enumerate(SAID)
        },
    },
    "TikTok's own download": {
        "Direct Messages": {
            "Chat History": {
                "ChatHistory": {
                    "Chat History with bo:": each(
                        lambda name, text: {"Date": "2024-03-14 09:30:00", "From": name, "Content": text}
                    )
                }
            }
        }
    },
    "an envelope with a message of its own": {
        "message": "All went well",
        "user": "api",
        "result": each(lambda name, text: {"nick": name, "msg": text, "time": WHEN}),
    },
    "quoted and answered messages inside": each(
        lambda name, text: {
            "sender": {"name": name},
            "body": {"text": text},
            "date": WHEN,
            "reply_to": {"sender": {"name": "cy"}, "text": "not by them at all"},
        }
    ),
    "a post, and comments of another shape": [
        {
            "author": "ada",
            "body": SAID[0][1],
            "date": WHEN,
            "comments": each(lambda name, text: {"user": name, "comment": text, "date": WHEN})[1:],
        }
    ],
    "text in runs": each(
        lambda name, text: {
            "authorName": {"simpleText": "x"},
            "author": name,
            "timestamp": WHEN,
            "message": {"runs": [{"text": text[:4]}, {"text": text[4:]}]},
        }
    ),
    "pages in a list": [
        each(lambda name, text: {"author": name, "text": text, "date": WHEN})[part]
        for part in (slice(2), slice(2, 3))
    ],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_messages_are_found_at_any_depth(shape, write, kept):
    path = write("export.json", SHAPES[shape])
    assert kept(path) == SAID
    assert set(read(path).messages["time"].dt.strftime("%Y-%m-%d %H:%M")) == {"2024-03-14 09:30"}


@pytest.mark.parametrize(
    "content",
    [
        [{"user": {"name": name}, "posts": [{"text": text}]} for name, text in SAID],
        [{"author": name, "texts": [text]} for name, text in SAID],
        {"ada": [{"text": SAID[0][1]}, {"text": SAID[2][1]}], "bo": [{"text": SAID[1][1]}]},
    ],
)
def test_texts_may_be_listed_under_their_author(content, write, kept):
    assert sorted(kept(write("a.json", content))) == sorted(SAID)


def test_replies_never_take_the_author_of_what_they_answer(write, kept):
    posts = [{"author": "ada", "text": "my own words", "comments": [{"text": "words of some stranger"}]}]
    assert kept(path := write("a.json", posts)) == [("ada", "my own words")]
    assert "'comments' (1)" in read(path).sources[0].note
    with pytest.raises(ColumnError):
        read(write("a.json", [{"author": "ada", "title": "x", "comments": [{"text": "a stranger's words"}]}]))


def test_a_lone_post_is_read_with_its_replies_under_any_key(write, kept):
    first, *others = each(lambda name, text: {"author": name, "text": text})
    assert kept(write("a.json", first | {"sub": others})) == SAID


def test_forwarded_messages_inside_a_message_are_not_read(write, kept):
    inside = {"fwd_messages": [{"author": "cy", "text": "passed on from elsewhere"}]}
    assert kept(write("a.json", each(lambda name, text: {"author": name, "text": text} | inside))) == SAID


def test_several_lists_that_fit_are_offered(write, kept):
    path = write(
        "a.json", {"posts": [{"author": "ada", "body": "a b c"}], "chat": [{"user": "bo", "msg": "d e"}]}
    )
    with pytest.raises(RecordsError, match=r"posts \(1\), chat \(1\)") as raised:
        read(path)
    assert raised.value.choices == ("posts", "chat", "(all)")
    assert kept(path, records="chat") == [("bo", "d e")]
    assert kept(path, records="(all)") == [("ada", "a b c"), ("bo", "d e")]


def test_a_phones_json_names_the_contact_above_both_sides(write, kept):
    chats = [
        {
            "name": "Ivy",
            "messages": [{"text": "are you home", "from_me": False}, {"text": "not yet", "from_me": True}],
        }
    ]
    assert kept(write("a.json", chats), owner="Ned") == [("Ivy", "are you home"), ("Ned", "not yet")]


def test_a_groups_name_is_no_author(write):
    with pytest.raises(ColumnError):
        read(write("a.json", [{"name": "Plots", "messages": each(lambda name, text: {"text": text})}]))


def made_up(seed):
    """A conversation, and its JSON in a shape drawn at random."""
    draw = random.Random(seed)
    people = draw.sample(["ada", "Bo Brown", "cy_77", "한별"], draw.randint(2, 4))
    said = [(people[n % len(people)], f"message number {n} of the day") for n in range(draw.randint(4, 12))]
    author = draw.choice(
        ["author", "user.name", "sender", "from.username", "by", "owner.login", "who", "authorName"]
    )
    text = draw.choice(["text", "body", "content.text", "message", "msg_content", "payload.body", "said"])
    replies = draw.choice([None, "replies", "children", "comments", "sub"])

    def nested(path, value):
        for key in reversed(path.split(".")):
            value = {key: value}
        return value

    top, chain = [], []
    for number, (name, words) in enumerate(said):
        record = {"id": number, "likes": 3} | nested(author, name) | nested(text, words)
        chain = chain[: draw.randint(0, len(chain))] if replies else []
        (chain[-1].setdefault(replies, []) if chain else top).append(record)
        chain.append(record)
    decoy = [{"url": f"https://example.org/{n}", "width": n} for n in range(30)]
    for _ in range(draw.randint(0, 3)):
        key = draw.choice(["data", "items", "messages", "result", "thread"])
        top = draw.choice(
            [{key: top, "thumbnails": decoy}, [{"id": 1, key: top}], {"title": "An export", key: top}]
        )
    as_lines = isinstance(top, list) and draw.random() < 0.3
    return said, "\n".join(map(json.dumps, top)) if as_lines else json.dumps(top)


def test_a_made_up_conversation_comes_back_whole_or_is_refused(write, kept):
    whole = 0
    for seed in range(60):
        said, content = made_up(seed)
        try:
            assert kept(write("a.json", content)) == said, seed
            whole += 1
        except InputError as error:
            assert "Choose" in str(error)
    assert whole >= 45
