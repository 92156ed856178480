import numpy as np
import pytest

from authorship.text.copies import COPY, EDITED_COPY, NO_MATCH, QUOTATION, CopyIndex, copy_groups

SWAN = "Why is the swan outside my work, and what does he know about us"
FILLER = " ".join(f"w{a}{b}" for a in "abcdefgh" for b in "abcdefgh")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"@bo {SWAN.upper()}!! http://example.org/1", COPY),
        (SWAN.replace("the swan", "the big swan"), EDITED_COPY),
        (SWAN.replace("swan", "goose").replace("know", "want"), EDITED_COPY),
        (f"{FILLER} {SWAN} {FILLER}", QUOTATION),
        ("Why is the bus late, and what does the driver want", NO_MATCH),
        ("", NO_MATCH),
        ("🙂", NO_MATCH),
    ],
)
def test_kinds_of_match(text, kind):
    found = CopyIndex.of(["Off to bed", "🎉 🎉", SWAN]).find([text])
    assert (found.rows[0], found.kinds[0]) == (2 if kind else -1, kind)


def test_nearly_every_message_is_found_again_with_a_word_added(sample_model):
    random, edited = np.random.default_rng(0), []
    for text in sample_model.texts:
        words = text.split()
        words.insert(random.integers(len(words) + 1), "honestly")
        edited.append(" ".join(words))
    assert (CopyIndex.of(sample_model.texts).find(edited).kinds >= EDITED_COPY).mean() > 0.98


def test_a_text_is_not_matched_with_its_own_owner():
    found = CopyIndex.of([SWAN, f"{SWAN} then", f"So {SWAN}", "Off to bed"]).between(np.array([0, 0, 1, 2]))
    assert found.rows.tolist() == [2, 2, 0, -1]


def test_one_copied_passage_joins_two_messages():
    texts = [FILLER, SWAN, "Off to bed", f"{SWAN} then", "Rain again today"]
    assert copy_groups(texts, np.array([0, 0, 1, 2, 2])).tolist() == [0, 0, 1, 0, 0]
    assert copy_groups([]).tolist() == []


def test_copies_are_found_in_a_script_whose_words_are_not_parted():
    words = (
        "วันนี้ ไป กิน ข้าว ที่ ร้าน อร่อย มาก ฝน ตก รถ ติด เพื่อน บ้าน ทำงาน เหนื่อย อยาก นอน ดู หนัง เรื่อง ใหม่ สนุก ไม่ ได้ แล้ว"
    )
    draw = np.random.default_rng(0)
    texts = ["".join(draw.choice(words.split(), 12)) for _ in range(3_000)]
    index = CopyIndex.of(texts[:2_500])
    assert (index.find(texts[2_000:2_500]).kinds == COPY).mean() >= 0.95
    assert (index.find(texts[2_500:]).kinds >= EDITED_COPY).mean() <= 0.02
