"""The endpoints."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Header, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, ServerSentEvent

from bhashya.api import events
from bhashya.api.problems import Failure, documented
from bhashya.api.service import Loaded, Served, Service
from bhashya.api.shapes import Accepted, AnswerReply, Question, ReadingReply, ReadingRequest, Work
from bhashya.records.research import Mode, Research
from bhashya.runs import runner
from bhashya.runs.asking import ask
from bhashya.runs.inquiry import answer_json
from bhashya.runs.output import reading_json
from bhashya.texts.selection import described

router = APIRouter(responses=documented(401, 403, 429))

_STARTING = documented(413, 415, 422)
_ANSWERING = _STARTING | documented(409, 503, 504)
_FETCHING = documented(404, 422)


@router.post("/research", responses=_ANSWERING)
async def answer_in_one_pass(asked: Question, service: Served) -> AnswerReply:
    """One search and one draft, checked by code."""
    return await _answer(asked, "single", service)


@router.post("/research/graph", responses=_ANSWERING)
async def answer_by_the_graph(asked: Question, service: Served) -> AnswerReply:
    """Plans, searches, writes and reviews."""
    return await _answer(asked, "graph", service)


@router.post("/research/auto", responses=_ANSWERING)
async def answer_by_either(asked: Question, service: Served) -> AnswerReply:
    """A simple question gets one pass, and any other the graph."""
    return await _answer(asked, "auto", service)


async def _answer(asked: Question, mode: Mode, service: Service) -> AnswerReply:
    research = Research(source=asked.source, mode=mode, works=tuple(asked.works), fresh=asked.fresh)
    reading = await service.finish(partial(ask, question=asked.question, research=research, built_in=asked.built_in))
    return AnswerReply.model_validate(await run_in_threadpool(answer_json, reading))


@router.get("/works")
def list_works(service: Served) -> list[Work]:
    """The works in the library."""
    shown = Work.model_fields.keys() - {"title"}
    return [Work(work=w.id, title=w.label, **w.model_dump(include=shown)) for w in service.home.library.works()]


@router.post("/readings", status_code=202, responses=_STARTING)
def start_reading(asked: ReadingRequest, service: Served, response: Response) -> Accepted:
    """Starts a close reading and returns at once. Fetch it, or follow its events."""
    library = service.home.library
    work = library.find(asked.work)
    passage = None if asked.passage is None else described(library.unit(work, asked.unit), asked.passage)
    options = asked.model_dump(include={"question", "built_in", "first_reading"})
    run = service.start(partial(runner.start, work_name=work.id, number=asked.unit, passage=passage, **options)).run
    response.headers["Location"] = url = f"/readings/{run}"
    return Accepted(run=run, url=url, events=f"/runs/{run}/events")


@router.get("/readings/{run}", responses=_FETCHING)
def fetch_reading(reading: Loaded) -> ReadingReply:
    """A reading as far as it has got. `status` says whether it is done."""
    if reading.run.plan.research:
        raise Failure(404, f"Run {reading.run.id} answers a question, so fetch it from /runs/{reading.run.id}.")
    return ReadingReply.model_validate(reading_json(reading))


@router.get("/runs/{run}", responses=_FETCHING)
def fetch_run(reading: Loaded) -> AnswerReply | ReadingReply:
    """Any run, wherever it was started."""
    return AnswerReply.model_validate(answer_json(reading)) if reading.run.plan.research else fetch_reading(reading)


@router.get("/runs/{run}/events", response_class=EventSourceResponse, responses=_FETCHING)
async def follow_run(
    reading: Loaded, service: Served, last_event_id: Annotated[int, Header(ge=0)] = 0
) -> AsyncIterator[ServerSentEvent]:
    """The run's events so far, then each as it happens: `started`, `call`, `waiting`, `finished`, `status`, `end`."""
    async for event in events.follow(service, reading, last_event_id):
        yield event
