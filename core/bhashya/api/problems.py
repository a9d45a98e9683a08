"""Every failure as a status and one sentence."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from bhashya.errors import BhashyaError, InputError, ServiceError
from bhashya.log.jobs import cause_of
from bhashya.models.hygiene import one_line, storable

LARGEST_BODY = 64_000

_MEANINGS = {
    401: "The token is missing or wrong",
    403: "The request came from another website",
    404: "There is no such run",
    409: "Someone stopped the run",
    413: "The body is too large",
    415: "The body is not sent as JSON",
    422: "Bad input",
    429: "Too many requests or runs: see Retry-After",
    503: "A model provider, the search or the graph's server failed, or this server is stopping",
    504: "The deadline passed, and the run goes on",
}


class Problem(BaseModel):
    detail: str = Field(description="One sentence that names the cause.")
    run: str | None = Field(default=None, description="The run, if one was started.")


class Failure(Exception):
    def __init__(self, status: int, detail: str, run: str | None = None, headers: dict[str, str] | None = None) -> None:
        self.status, self.headers = status, headers
        self.problem = Problem(detail=storable(detail), run=run)

    def response(self) -> JSONResponse:
        return JSONResponse(self.problem.model_dump(), self.status, self.headers)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": _MEANINGS[status]} for status in statuses}


def handle_errors(app: FastAPI) -> None:
    for kind in (Failure, RequestValidationError, HTTPException, BhashyaError, Exception):
        app.add_exception_handler(kind, lambda request, error: _failure(request, error).response())


def too_large() -> Failure:
    return Failure(413, f"The body is larger than {LARGEST_BODY:,} bytes.")


def _failure(request: Request, error: Exception) -> Failure:
    match error:
        case Failure():
            return error
        case RequestValidationError():
            return Failure(422, _invalid(error.errors()[0]))
        case HTTPException(status_code=400):
            return Failure(422, "The body is not valid JSON in UTF-8.")
        case HTTPException(status_code=413):
            return too_large()
        case HTTPException():
            asked = one_line(f"{request.method} {request.url.path}", [])
            detail = f"There is no {asked}: /docs lists what there is."
            return Failure(error.status_code, detail, headers=dict(error.headers or {}))
    status = 422 if isinstance(error, InputError) else 503 if isinstance(error, ServiceError) else 500
    return Failure(status, cause_of(error))


def _invalid(problem: dict[str, Any]) -> str:
    name = one_line(".".join(map(str, problem["loc"][1:])), [])
    if problem["type"] == "json_invalid":
        return f"The body is not valid JSON at character {name}."
    if not name:
        return "The body must be a JSON object."
    if problem["type"] == "missing":
        return f"The field {name!r} is missing."
    if problem["type"] == "extra_forbidden":
        return f"There is no field {name!r}: /docs lists the ones there are."
    return f"The value of {name!r} is not usable: {problem['msg'][0].lower()}{problem['msg'][1:]}."
