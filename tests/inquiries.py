"""A small invented library, and a way to ask it questions."""

from bhashya.home import Home
from bhashya.records.research import Research
from bhashya.records.texts import Book, Part
from bhashya.runs import asking
from bhashya.runs.inquiry import answer_json
from tests.fake_researcher import researcher, rows
from tests.readings import finish
from tests.servers import ModelServer

TEXTS = {
    "The Lantern Society": "The Lantern Society was founded in 1841 by Odo Marsh. Then it was led by Ilse Varga.",
    "Ilse Varga": "Ilse Varga was born at Tarn in 1802. Her son was the painter Milo Varga.",
    "A Memoir": "Some say that the Lantern Society was founded in 1843, in a loft above the harbour.",
    "Harbours": "A harbour shelters ships from weather. Its wall takes 12 years to build.",
}
SIMPLE = "When was the Lantern Society founded?"
TWO_STEPS = "Who led the Lantern Society after its founder, and who was her son?"


def stocked(settings, texts=TEXTS):
    home = Home(settings)
    for title, text in texts.items():
        home.library.add(Book(title=title, parts=(Part(kind="unit", text=text),)), title)
    return home


def label(request, words):
    """Of the first row of evidence that has these words."""
    return next(label for label, text in rows(request).items() if words in text)


def scripted(**replies):
    """A model that gives these replies, by schema. A list is used in turn, and its last reply ever after."""

    def answer(request):
        reply = replies.get(request.schema_name, researcher)
        if isinstance(reply, list):
            reply = reply.pop(0) if reply[1:] else reply[0]
        return reply(request) if callable(reply) else reply

    return answer


def asked(home, settings, question, **how):
    reading = finish(home, asking.ask(home, settings, question, Research(**how)))
    return reading, answer_json(reading)


def ask(folder, question, model=researcher, fields=None, texts=TEXTS, **how):
    """The run, its JSON, and the requests that it made. With `model=None` there is no key."""
    with ModelServer(model) as server:
        settings = server.settings(folder, *(["groq"] if model else []), packs="none", **fields or {})
        return *asked(stocked(settings, texts), settings, question, **how), server.requests


def path(reading):
    return [step.node for step in reading.steps if step.node != "router"]


def calls_in_sequence(reading):
    return len({step.round for step in reading.steps if step.calls})
