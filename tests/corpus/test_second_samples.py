"""A second, model-written sample of each kind of trouble, in other words and another language."""

import io
import json
import zipfile

import pandas as pd
import pytest

from authorship.corpus.cleaning import clean
from authorship.corpus.reading import ReadOptions, read, read_questioned
from authorship.errors import InputError

TEXTS = [
    "Hat jemand den Schlüssel zum Bootshaus gesehen?",
    "Der hängt doch immer hinter der Tür",
    "Da ist er aber nicht, ich habe zweimal geschaut",
    "Dann hat ihn wohl der Trainer eingesteckt",
    "Wir wollten um sieben auf dem Wasser sein",
    "bei dem Nebel fährt sowieso keiner raus",
    "Ich bringe Kaffee mit und wir warten ab",
    "Gute Idee, ich hole noch Brötchen",
    "Der Vierer braucht übrigens ein neues Steuer",
]
PEOPLE = ["Jana Roth", "Malte Funk", "Ülkü Demir"]
ESSAYS = [
    "El faro dejó de funcionar el año en que nací, y nadie en el pueblo quiso apagarlo del todo.",
    "Los molinos no explican la riqueza del valle; la explican los caminos que llegaban hasta ellos.",
    "Mi abuelo medía la lluvia con una lata y acertaba más que la radio.",
]


def said(third=PEOPLE[2]):
    return list(zip([*PEOPLE[:2], third] * 3, TEXTS, strict=True))


def chat(entry, rows=None):
    return "".join(entry.format(n=n, name=name, text=text) for n, (name, text) in enumerate(rows or said()))


def table(header, rows):
    return pd.DataFrame(rows, columns=header.split(",")).to_csv(index=False)


ANDROID, IOS = "21.05.23, 07:{n:02} - {name}: {text}\n", "[21.05.23, 07:{n:02}:09] {name}: {text}\n"
ZOOM = "07:{n:02}:09\t Von {name} : {text}\n"


@pytest.mark.parametrize("entry", [ANDROID, IOS], ids=["Android", "iOS"])
@pytest.mark.parametrize(
    "name", ["|Däni|", ">>Oma<<", "* Chef", "Wer? Ich", "Uwe (Verein", "To Thi Mai", "From Berlin", "???"]
)
def test_any_contacts_name(entry, name, write, kept):
    assert kept(write("a.txt", chat(entry, said(name)))) == said(name)


def test_a_long_name(write, kept):
    rows = said("Ülkü Demir (sie/ihr) Ruderverein am See e.V. / Jugend und Breitensport")
    assert kept(write("a.txt", chat(ZOOM, rows))) == rows


def test_a_private_line(write, kept):
    text = chat(ZOOM) + "07:30:00\t Von Malte Funk  an  Jana Roth(Privat) : Das war ich\n"
    assert kept(write("a.txt", text)) == [*said(), ("Malte Funk", "Das war ich")]


def test_one_writer_who_addresses_others(write):
    lines = [
        "Lucía: prueba otra vez",
        "Lucía: con el otro cable",
        "Iker: ya voy",
        "vale",
        "Iker: ¿dónde estás?",
    ]
    asked = read_questioned(write("q.txt", "\n".join(lines)))
    assert asked[["text", "author", "reason"]].to_numpy().tolist() == [[line, "", ""] for line in lines]


def test_labels_in_a_document(write, kept):
    faq = "Pregunta: ¿Abren hoy?\nRespuesta: Hasta las dos.\nPregunta: ¿Y mañana?\nRespuesta: No."
    write("c/Iker/faq.txt", faq)
    assert kept(write("c/Lucía/a.txt", ESSAYS[0]).parents[1]) == [("Iker", faq), ("Lucía", ESSAYS[0])]


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("Absender,Nachricht,Zustand", ["gesendet", "empfangen"]),
        ("autor,texto,inventario", ["in", "out"]),
        ("user,text,label", ["notice", "message"]),
        ("autor,texto,system", ["iOS", ""]),
    ],
)
def test_another_column(header, values, write, kept):
    rows = [(*row, values[n % 2]) for n, row in enumerate(said())]
    assert kept(write("a.csv", table(header, rows))) == said()


def phone(values):
    rows = [(values[n % len(values)], "Malte", text) for n, text in enumerate(TEXTS)]
    return table("Richtung,Kontakt,Nachricht", rows).replace("Kontakt", "Contact")


OWNED = [(["Malte", "Jana"][n % 2], text) for n, text in enumerate(TEXTS)]


@pytest.mark.parametrize(
    "values", [("I", "O"), ("Eingehend (SMS)", "Ausgehend (SMS)"), ("inbound", "outbound-api")]
)
def test_a_direction_in_other_words(values, write, kept):
    assert kept(write("a.csv", phone(values)), owner="Jana") == OWNED


@pytest.mark.parametrize("values", [("MT", "MO"), ("0", "1"), ("Saapunut", "Lähetetty")])
def test_a_direction_that_is_not_understood(values, write, kept):
    with pytest.raises(InputError, match="--sent-value"):
        read(path := write("a.csv", phone(values)))
    assert kept(path, owner="Jana", sent_value=values[1]) == OWNED


@pytest.mark.parametrize("third", ["Entwurf", "Fehlgeschlagen", ""])
def test_an_unsent_message_is_not_the_contacts(third, write, kept):
    rows = kept(write("a.csv", phone(["Empfangen", "Gesendet", third])), owner="Jana")
    assert [text for name, text in rows if name == "Malte"] == TEXTS[::3]


def test_two_phones(write, kept):
    paths = [write(name, phone(["Empfangen", "Gesendet"])) for name in ("eins.csv", "zwei.csv")]
    rows = kept(*paths, owners={"eins.csv": "Jana", "zwei.csv": "Ülkü"})
    assert [name for name, _ in rows if name != "Malte"] == ["Jana"] * 4 + ["Ülkü"] * 4


def test_a_contact_with_only_a_number(write, kept):
    rows = [("Recibido", "Iker", "+34600000001", "ya voy"), ("Recibido", "", "+34600000002", "¿quién eres?")]
    path = write("a.csv", table("Direction,Name,Number,Mensaje", rows))
    assert kept(path) == [("Iker", "ya voy"), ("+34600000002", "¿quién eres?")]


def test_line_numbers(write, kept):
    path = write("a.txt", chat("{n}. [21.05.2023 07:{n:02}] {name} » {text}\n"))
    with pytest.raises(InputError, match="--layout"):
        read(path)
    assert kept(path, layout="…. [TIME] NAME » TEXT") == said()


def test_a_rating_is_no_author(write):
    with pytest.raises(InputError, match="author"):
        read(write("a.csv", "".join(f'"{text}";{n % 2 + 3},5\n' for n, text in enumerate(TEXTS))))


@pytest.mark.parametrize(
    ("names", "pattern"),
    [
        (
            [
                "El faro/Lucía Vega_8801_assignsubmission_file_/a.txt",
                "El faro/Iker Sanz_8802_assignsubmission_file_/b.txt",
                "Lluvia/Lucía Vega_9107_assignsubmission_file_/c.txt",
            ],
            "NAME_*_assignsubmission_*",
        ),
        (
            [
                "Redacción_Lucía Vega_intento_2023-05-21-07-00-01_faro.txt",
                "Redacción_Iker Sanz_intento_2023-05-21-08-10-01_valle.txt",
                "Redacción_Lucía Vega_intento_2023-05-22-07-00-01_lluvia.txt",
            ],
            "*_NAME_intento_*",
        ),
    ],
)
def test_a_course_download(names, pattern, write, kept, tmp_path):
    for name, text in zip(names, ESSAYS, strict=True):
        write(f"c/{name}", text)
    with pytest.raises(InputError, match="--author-pattern"):
        read(tmp_path / "c")
    expected = zip(["Lucía Vega", "Iker Sanz", "Lucía Vega"], ESSAYS, strict=True)
    assert sorted(kept(tmp_path / "c", author_pattern=pattern)) == sorted(expected)


def test_two_people_with_one_first_name(write, tmp_path):
    for name, text in zip(["ana_vega__faro", "ana_sanz__valle", "iker__lluvia"], ESSAYS, strict=True):
        write(f"c/{name}.txt", text)
    assert read(tmp_path / "c").authors == ["ana_sanz", "ana_vega", "iker"]


def test_two_accounts_whose_names_differ_by_a_space(write):
    messages = [
        {"id": n, "type": "message", "date": "2023-05-21T07:00:00", "from": name, "from_id": f"user{n}"}
        | {"text": text}
        for n, (name, text) in enumerate(zip(["Jana", "Jana "], TEXTS, strict=False))
    ]
    export = {"name": "Boot", "type": "private_group", "id": 1, "messages": messages}
    assert len(read(write("result.json", export)).authors) == 2


def test_a_turn_without_a_stamp(write):
    entry = "Mai 21, 2023 07:{n:02} | {name}: {text}\n"
    corpus = read(write("a.txt", chat(entry) + "Malte Funk: Bis gleich\n"))
    assert (corpus.messages["text"].tolist(), len(corpus.left_out)) == (TEXTS, 1)


def test_typed_hashtags(write, kept):
    rows = [(name, f"{text}\n#Regatta2023 #RudernAmSee @seeverein") for name, text in said()]
    assert kept(write("a.csv", table("Benutzer,Text", rows))) == rows


@pytest.mark.parametrize("as_chat", [False, True])
def test_retweets_that_open_alike(as_chat, write):
    rows = [(name, f"RT @hafenamt: Hinweise für die Schifffahrt heute\n{text}") for name, text in said()]
    path = write("a.txt", chat(ANDROID, rows)) if as_chat else write("a.csv", table("user,text", rows))
    assert len(clean(read(path))) == 0


@pytest.mark.parametrize("more", [" 🎂🎂", "!!", "\nLass dich feiern"])
def test_the_same_wish(more, write, kept):
    rows = [*said(), ("Jana Roth", "Alles Gute zum Geburtstag Uwe")]
    rows.append(("Malte Funk", rows[-1][1] + more))
    assert kept(write("a.txt", chat(ANDROID, rows))) == rows


OWN = "La tengo yo desde el martes.\nMañana la devuelvo."
WROTE = "El 21 de mayo de 2023, 7:05, Iker Sanz escribió:"
TITLES = "\n".join(f"Sede {letter}" for letter in "ABCDEFGHIJKLMN")
MAILS = {
    "a bar": f"{WROTE}\n| ¿Quién tiene la llave?\n|\n| Gracias\n\n{OWN}",
    "an omission": f"{WROTE}\n[...]\n> ¿Quién tiene la llave?\n\n{OWN}",
    "a wrapped introduction": f"{OWN}\n\nEl dom, 21 may 2023 a las 7:05, Iker Sanz de la T.\n"
    "(<iker1984@example.org>)\nescribió:\n\n> ¿Quién tiene la llave?",
    "a list's footer": f"{OWN}\n\n{'-' * 60}\nPara darse de baja: remo-unsubscribe@example.org\n"
    "Ayuda: remo-help@example.org",
    "a long signature": f"{OWN}\n\nUn saludo,\nLucía Vega\n{TITLES}\nTel. 600 000 001",
    "Lotus Notes": f"{OWN} ---------------------- "
    "Remitido por Lucía Vega/MAD/"
    "Remo con fecha 21/05/2023\n"
    "07:05 ---------------------------\n\nIker Sanz\n\n¿Quién tiene la llave?",
}


@pytest.mark.parametrize("kind", MAILS)
def test_mail(kind, write, kept):
    assert kept(write("a.eml", f"From: lu@example.org\nSubject: llave\n\n{MAILS[kind]}")) == [
        ("lu@example.org", OWN)
    ]


@pytest.mark.parametrize("line", ["Obtener correo", "Get Mail", "Von Handy"])
def test_a_line_like_a_footer_in_the_middle_of_a_mail(line, write, kept):
    body = f"Para hoy:\n{line}\n{OWN}"
    assert kept(write("a.eml", f"From: lu@example.org\nSubject: hoy\n\n{body}")) == [("lu@example.org", body)]


def test_a_quiet_day(write, kept, tmp_path):
    entry = "2023-05-2{day} 07:{{n:02}}:00 | {{name}} > {{text}}\n"
    events = "".join(f"2023-05-21 06:{n:02}:00 | gast{n} hat den Raum verlassen\n" for n in range(30))
    write("c/21.txt", events + chat(entry.format(day=1), said()[:1]))
    write("c/22.txt", chat(entry.format(day=2), said()[1:]))
    assert sorted(kept(tmp_path / "c")) == sorted(said())


def test_a_reply_and_a_reaction(write, kept):
    quoted = f'"{TEXTS[0][:20]}..."'
    more = [
        ("Malte Funk", f"Hat auf {quoted} mit 👍 reagiert"),
        ("Ülkü Demir", f"Antwort auf {quoted}\nIch nicht"),
    ]
    text = chat("07:{n:02}:09 Von {name} an Alle:\n\t{text}\n", said() + more)
    assert kept(write("a.txt", text)) == [*said(), ("Ülkü Demir", "Ich nicht")]


def test_an_event_with_a_changing_middle(write, kept):
    pages = ["Seewetter", "Stadt am See", "Bootsbau Nord"]
    events = [
        (name, f"{name} hat einen Beitrag von {page} geteilt.")
        for name, page in zip(PEOPLE, pages, strict=True)
    ]
    assert kept(write("a.txt", chat(ANDROID, said() + events))) == said()


def test_a_like_under_a_handle(write, kept):
    likes = [
        (name, f"A {handle} le gustó un mensaje")
        for name, handle in zip(PEOPLE, ["jana.r", "mfunk", "ud_09"], strict=True)
    ]
    messages = [
        {"sender_name": name, "timestamp_ms": 1684652400000 + n, "content": text}
        for n, (name, text) in enumerate(said() + likes)
    ]
    assert kept(write("message_1.json", {"participants": [], "messages": messages})) == said()


def test_a_programs_own_tags(write, kept):
    bodies = [f'<p>{TEXTS[0]} <emoji id="smile" alt="🙂" title="Lächeln"></emoji></p>']
    bodies += [f'<attachment id="7"></attachment><p>{text}</p>' for text in TEXTS[1:3]]
    records = [{"from": name, "body": {"content": body}} for name, body in zip(PEOPLE, bodies, strict=True)]
    assert kept(write("a.json", records)) == [(PEOPLE[0], f"{TEXTS[0]} 🙂"), *said()[1:3]]


def test_reactions_and_pictures_in_markdown(write, kept):
    rows = [(name, f"{text}  \n(- Jana Roth: ❤️, Malte Funk: 😂 -)") for name, text in said()[:2]]
    rows += [*said()[2:-1], (PEOPLE[2], f"{TEXTS[-1]}  ![steuer.png](./media/steuer.png)")]
    assert kept(write("a.md", chat("[2023-05-21 07:{n:02}:00] {name}: {text}  \n", rows))) == said()


PRIVET = r"\'cf\'f0\'e8\'e2\'e5\'f2"
RTF = {
    "changes": (r"Te pagar\'e9 {\deleted nunca }\v oculto \v0 pronto.", "Te pagaré pronto."),
    "a table": (r"\trowd\cellx9\cellx99 uno\cell dos\cell\row", "uno\n\ndos"),
    "a link": (r'Mira {\field{\*\fldinst HYPERLINK "https://example.org"}{\fldrslt esto}}.', "Mira esto."),
    "a text box": (r"Uno\par{\shp{\*\shpinst{\sp{\sv 1}}{\shptxt Dos\par}}{\shprslt Dos}}", "Uno\nDos"),
    "the default font": (rf"\deff1{{\fonttbl{{\f0\fcharset0 A;}}{{\f1\fcharset204 B;}}}}{PRIVET}", "Привет"),
    "the default character set": (rf"\ansicpg1251{{\fonttbl{{\f0\fcharset1 A;}}}}\f0 {PRIVET}", "Привет"),
}  # fmt: skip


@pytest.mark.parametrize("kind", RTF)
def test_rtf(kind, write, kept):
    ((_, text),) = kept(write("Iker_a.rtf", rf"{{\rtf1\ansi {RTF[kind][0]}}}"))
    assert text.split() == RTF[kind][1].split()


def test_a_picture_inside_an_open_document(write, kept):
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text")
    )
    picture = "<frame><image><office:binary-data>iVBORw0KGgo</office:binary-data></image></frame>"
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr(
            "content.xml", f"<office:a {spaces}><text:p>{picture}{ESSAYS[0]}</text:p></office:a>"
        )
    assert kept(write("Iker_a.odt", data.getvalue())) == [("Iker", ESSAYS[0])]


@pytest.mark.parametrize("reaction", ["👍", ["👍"], {"zeichen": "👍"}, [{"zeichen": "👍"}]])
def test_reactions_keyed_by_member(reaction, write, kept):
    names = ["".join(chr(97 + int(digit)) for digit in str(n)) for n in range(2_100)]
    records = [{"autor": "Jana", "text": f"Nummer {name}", "echo": {name: reaction}} for name in names]
    assert len(kept(write("a.json", json.dumps(records)))) == len(names)


def test_the_author_in_an_address(write, kept):
    rows = [(f"https://social.example/@{name[:4]}/11{n}", text) for n, (name, text) in enumerate(said())]
    with pytest.raises(InputError, match="--author-pattern"):
        read(path := write("a.csv", table("Link,Inhalt", rows)))
    assert kept(path, author_pattern="@NAME/*") == [(name[:4], text) for name, text in said()]


def test_a_list_beside_its_documents(write, kept, tmp_path):
    for number, text in enumerate(ESSAYS):
        write(f"c/textos/t{number}.txt", text)
    write("c/lista.csv", "archivo;autor\ntextos/t0.txt;Lucía\ntextos/t1.txt;Iker\ntextos/t2.txt;Lucía\n")
    assert kept(tmp_path / "c") == list(zip(["Lucía", "Iker", "Lucía"], ESSAYS, strict=True))


def test_a_package_of_one_persons_messages(write, kept, tmp_path):
    write("c/konto/ich.json", {"id": "7", "username": "jana"})
    write("c/nachrichten/index.json", {"5": "Allgemein im Bootshaus am See"})
    write("c/nachrichten/c5/messages.json", [{"ID": n, "Contents": text} for n, text in enumerate(TEXTS)])
    with pytest.raises(InputError, match=r"messages\.json.*--owner"):
        read(tmp_path / "c")
    assert kept(tmp_path / "c", author_column="(owner)", owner="Jana") == [("Jana", text) for text in TEXTS]


@pytest.mark.parametrize("name", ["a.srt", "Jana_a.txt"])
def test_captions(name, write):
    with pytest.raises(InputError, match="speech"):
        read(write(name, chat("{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{text}\n\n")))


def test_times_in_an_unknown_form(write):
    rows = [(*row, "Dienstag früh") for row in said()]
    assert "Dienstag früh" in read(write("a.csv", table("autor,text,Datum", rows))).sources[0].note
    path = write("a.txt", chat("Tag 3, 7h{n:02} / {name}: {text}\n"))
    assert "7h00" in read(path, options=ReadOptions(layout="TIME / NAME: TEXT")).sources[0].note
