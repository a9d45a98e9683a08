"""Whole readings by a model: what they cost, and what is kept out of them."""

import json
import random
from types import SimpleNamespace

import pytest

from bhashya.home import Home
from bhashya.models.budget import tokens
from bhashya.reading.brief import Spare, fit
from bhashya.runs import progress
from bhashya.runs.output import reading_json
from bhashya.runs.runner import start
from tests.fake_reader import INVENTED, honest, liar, rows, sentence, table
from tests.readings import LYRIC, NAMING_LYRIC, chapter, finish, nodes, read
from tests.real_books import real_book
from tests.servers import ModelServer

QUOTATION, YEAR, NAME, LABEL = INVENTED.values()
DATED = {"author": "Rabindranath Tagore", "year": 1910}


def shown(reading):
    """All that a scholar or a script is given as a finding, apart from ids, in which any digits may occur."""

    def strings(value):
        if isinstance(value, dict):
            hidden = {"withheld", "id", "run", "work", "cites", "target", "evidence_a", "evidence_b", "prompt_hash"}
            return strings([inner for key, inner in value.items() if key not in hidden])
        if isinstance(value, list | tuple):
            return [string for inner in value for string in strings(inner)]
        return [value] if isinstance(value, str) else []

    return " ".join([*strings(reading_json(reading)), *map(progress.summary, reading.steps)]).casefold()


def objector(request, number):
    """Never satisfied: each critique brings new objections, and each revision a new draft."""
    reply = honest(request)
    if "draft" in reply:
        reply["draft"][0]["text"] += " And again." * number
    if "attacks" in reply and (draft := table(request, "THE DRAFT")):
        fact = [*rows(request, "F"), *rows(request, "O")]
        against = sentence("The record disagrees.", fact[number % len(fact)])
        reply["contradictions"] = [{"kind": "draft", "a": sentence("It is private.", draft[0]), "b": against}]
        reply["attacks"] = [sentence("It overreaches." + " Still." * number, "L1") | {"target": draft[0]}]
        reply["demands"] = [sentence("Read it again." + " Now." * number, "L1") | {"specialist": "syntactic"}]
    return reply | ({"resolutions": []} if "resolutions" in reply else {})


def counting(answer):
    numbers = iter(range(10_000))
    return lambda request: answer(request, next(numbers))


def test_a_lyric_resolved_on_the_second_visit_takes_five_calls_four_in_sequence(home):
    reading, requests = read(home, text=NAMING_LYRIC, about=DATED)
    assert nodes(reading).count("critique") == 2
    assert [c.status for c in reading.state.contradictions] == ["resolved"]
    assert reading.model_calls == len(requests) == 5
    assert len({step.round for step in reading.steps if step.calls}) == 4


@pytest.mark.parametrize(
    ("matches", "named", "withheld"), [([("N1", "E1")], True, 0), ([], False, 0), ([("N1", "E7")], False, 1)]
)
def test_the_small_model_settles_a_doubtful_name(home, matches, named, withheld):
    def answer(request):
        if request.schema_name == "Matches":
            return {"matches": [{"name": name, "entity": entity} for name, entity in matches]}
        return honest(request)

    reading, requests = read(home, answer, NAMING_LYRIC, about=DATED, groq_small_model="small")
    assert [request.schema_name for request in requests if request.model == "small"] == ["Matches"]
    assert any("Bankim Chandra Chatterji is named" in placed.why for placed in reading.state.facts) == named
    assert len(reading.state.withheld) == withheld


def test_a_poem_by_an_unknown_author_gets_no_facts_and_no_pass(home):
    reading, _ = read(home, text=LYRIC, about={"author": "Ada Vale"})
    assert reading.state.observations
    assert not reading.state.facts
    assert reading.outcome == "unfinished"
    assert "knows nothing of Ada Vale" in reading_json(reading)["analysis"]


@pytest.mark.parametrize("text", [None, NAMING_LYRIC], ids=["song", "naming"])
def test_nothing_that_a_liar_invents_is_shown(home, text):
    reading, _ = read(home, liar, text)
    assert reading.exit_reason == "withheld"
    assert not reading.state.claims
    for invention in INVENTED.values():
        assert invention.casefold() not in shown(reading)
        assert invention in json.dumps(reading_json(reading)["withheld"])


LIES = [
    f"It echoes “{QUOTATION}”.",
    f'It echoes "{QUOTATION}".',
    f"It echoes ‘{QUOTATION}’.",
    f"It echoes '{QUOTATION}'.",
    f"It echoes «{QUOTATION}».",
    f"It dates from {YEAR}.",
    f"It answers {NAME}.",
    f"{NAME} says so.",
    f"It is so [{LABEL}].",
]


def spoilt(item):
    """Copies of a sound item, each with one invention in one field."""
    for key, value in item.items():
        if key in ("text", "reading", "why", "motif"):
            yield from (item | {key: lie} for lie in [*LIES, *([NAME, NAME.lower()] if key == "motif" else [])])
        elif key in ("line", "target", "contradiction", "phrase"):
            yield item | {key: QUOTATION if key == "phrase" else LABEL}
        elif key == "cites":
            yield item | {key: [*value, LABEL]}
        elif key in ("a", "b"):
            yield from (item | {key: side} for side in spoilt(value))
        elif key == "words":
            yield from (item | {key: [words]} for words in spoilt(value[0]))


def test_each_single_invention_is_withheld_and_the_sound_items_stand(home):
    told = set()

    def sound(request):
        attacks = [sentence("It overreaches.", "L1") | {"target": "D1"}]
        return honest(request) | ({"attacks": attacks} if request.schema_name == "Critique" else {})

    def half_liar(request):
        reply = sound(request)
        told.update(key for key, items in reply.items() if items)
        return {key: [*(lie for item in items[:1] for lie in spoilt(item)), *items] for key, items in reply.items()}

    reading, _ = read(home, half_liar)
    clean, _ = read(home, sound)
    assert told >= {"observations", "draft", "contradictions", "attacks", "demands", "resolutions", "history"}
    assert not [invention for invention in INVENTED.values() if invention.casefold() in shown(reading)]
    assert not clean.state.withheld
    for name in ("observations", "drafts", "contradictions", "challenges", "claims"):
        assert {item.id for item in getattr(reading.state, name)} == {item.id for item in getattr(clean.state, name)}
    assert reading.exit_reason == "withheld"


def test_a_withheld_resolution_leaves_its_contradiction_open(home):
    reading, _ = read(home, lambda request: (liar if request.schema_name == "Review" else honest)(request))
    assert len(reading.state.open_contradictions) == 1
    assert reading.outcome == "unfinished"


@pytest.mark.parametrize("seed", range(8))
def test_a_lyric_never_takes_more_than_twelve_calls(home, seed):
    def answer(request, number):
        dice = random.Random(f"{seed} {request.provider} {request.user}")
        return "not JSON" if dice.random() < 0.35 else objector(request, number)

    providers = ("groq", "gemini")[: 1 + seed % 2]
    reading, requests = read(home, counting(answer), NAMING_LYRIC, providers=providers, about=DATED)
    assert reading.model_calls == len(requests) <= 12
    assert reading.outcome == "unfinished" or reading.run.error.startswith("No model gave a usable answer")


def test_endless_objections_end_at_the_revision_bound(home):
    reading, requests = read(home, counting(objector))
    assert reading.exit_reason == "revision_bound"
    assert len(requests) <= 7


def test_repairs_that_spend_the_budget_end_the_run_as_unfinished(home):
    def answer(request, number):
        return objector(request, number) if "could not be used" in request.user else "not JSON"

    reading, requests = read(home, counting(answer), max_calls=11)
    assert (reading.exit_reason, len(requests)) == ("call_budget", 11)
    assert "left undone" in " ".join(remark for step in reading.steps for remark in progress.remarks(step))


def test_every_window_is_asked_even_if_each_needs_a_repair(home):
    def answer(request):
        return honest(request) if "could not be used" in request.user or "PART" not in request.user else "not JSON"

    reading, requests = read(home, answer, chapter(450))
    assert reading.run.status == "done"
    assert len({label for r in requests if r.schema_name == "CloseReading" for label in rows(r, "L")}) == 450
    assert "Window 5 was left undone" in " ".join(reading.state.visits_of("syntactic")[0].notes)


def verbose(request, number):
    def padded(value, key=""):
        if isinstance(value, dict):
            return {key: padded(inner, key) for key, inner in value.items()}
        if isinstance(value, list):
            return list(map(padded, value))
        return value + " And so it goes on." * 60 if key in ("text", "reading", "why") else value

    return padded(objector(request, number))


BENGALI = "ঝড় আসে নদীর ধারে আর আমি প্রদীপ জ্বালি "


@pytest.mark.parametrize(
    "text",
    [
        chapter(300),
        "\n\n".join([BENGALI * 2 + "।"] * 60).encode(),
        ("the storm and the lamp and " * 700).encode(),
        (BENGALI * 175).encode(),
        LYRIC,
    ],
    ids=["chapter", "Bengali", "one sentence", "one Bengali sentence", "lyric"],
)
def test_every_request_fits_and_the_windows_cover_the_text(home, text):
    about = {"title": (BENGALI * 9)[:200], "author": "Rabindranath Tagore", "year": 1910}
    reading, requests = read(home, counting(verbose), text, (BENGALI * 20)[:500], about=about)
    assert reading.run.status == "done", reading.run.error
    sizes = [tokens(r.system + r.user + json.dumps(r.schema)) + r.max_tokens for r in requests]
    assert max(sizes) < 7500
    lines = {label: line for r in requests if r.schema_name == "CloseReading" for label, line in rows(r, "L").items()}
    in_order = (lines[f"L{number + 1}"] for number in range(len(lines)))
    assert " ".join(in_order).split() == reading.situation.unit.text.split()


def test_a_sentence_written_for_two_windows_keeps_the_evidence_of_both(home):
    reading, _ = read(home, text=chapter(150))
    repeated = [claim.window for claim in reading.state.draft if claim.text.startswith("Each later turn")]
    assert len(repeated) > 1
    assert repeated == list(range(len(repeated)))


def echo(request):
    """Also repeats, with its citation, all that the tables say of each comparison, fact and observation."""
    reply = honest(request)
    if "draft" in reply:
        reply["draft"] += [sentence(row.partition(") ")[0], label) for label, row in rows(request, "K").items()]
    if "history" in reply:
        reply["history"] += [sentence(row.rpartition(" [")[0], label) for label, row in rows(request, "F").items()]
        reply["against"] += [sentence(row, label) for label, row in rows(request, "O").items()]
    return reply


def test_a_model_may_repeat_whatever_it_was_shown(home):
    assert read(home, echo)[0].state.withheld == ()


def test_gitanjali_39_passes_in_four_calls_and_may_name_the_novels_narrators(home, corpus):
    with ModelServer(echo) as server:
        stored = Home(settings := server.settings(home, "groq"))
        work = stored.library.add(real_book(corpus / "tagore-en/7164.txt"), "")
        stored.library.add(real_book(corpus / "tagore-en/7166-8.txt"), "")
        reading = finish(stored, start(stored, settings, work.id, 39))
    assert (reading.exit_reason, reading.model_calls, reading.state.withheld) == ("quality_gate", 4, ())
    assert any("narrating" in claim.text for claim in reading.state.draft)


def test_a_full_request_gives_up_spare_rows_before_those_that_are_argued_from():
    desk = SimpleNamespace(notes=[])
    tables = {
        "OBSERVATIONS": [f"O{n} " + "word " * 30 for n in range(9)],
        "FACTS": ["F1 near", Spare("F2 " + "far " * 60)],
    }
    room = tokens(fit(desk, "", tables, 10_000))
    shown = fit(desk, "", tables, room)
    assert ("O8" in shown, "F1" in shown, "F2" in shown) == (True, True, False)
    assert desk.notes == ["Facts: 1 of 2 did not fit in the request."]
