"""Settings, from the environment, a `.env` file or Streamlit's secrets, in that order."""

import os
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Self

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator, model_validator

from bhashya.errors import InputError

PREFIX = "BHASHYA_"
_UNPREFIXED = {"groq_api_key", "gemini_api_key", "groq_base_url", "google_gemini_base_url", "tavily_api_key"}
_UNPREFIXED |= {"neo4j_uri", "neo4j_username", "neo4j_password", "neo4j_database"}


def variable(field: str) -> str:
    """The name by which a user sets a field."""
    return field.upper() if field in _UNPREFIXED else PREFIX + field.upper()


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    home: Path = Field(default_factory=lambda: user_data_path("bhashya", appauthor=False))
    gutenberg_mirror: str = Field(default="https://www.gutenberg.org", pattern="^https?://")

    packs: str = "all"

    database_url: SecretStr | None = None
    local_graph: bool = False

    neo4j_uri: str | None = Field(default=None, pattern=r"^(neo4j|bolt)(\+s|\+ssc)?://[^@\s]+$")
    neo4j_username: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_database: str | None = None

    groq_api_key: SecretStr | None = None
    groq_base_url: str = Field(default="https://api.groq.com", pattern="^https?://")
    groq_model: str = "openai/gpt-oss-120b"
    groq_small_model: str = "openai/gpt-oss-20b"

    gemini_api_key: SecretStr | None = None
    google_gemini_base_url: str = Field(default="https://generativelanguage.googleapis.com", pattern="^https?://")
    gemini_model: str = "gemini-3.8-flash"
    gemini_small_model: str = "gemini-3.5-flash-lite"

    tavily_api_key: SecretStr | None = None
    tavily_url: str = Field(default="https://api.tavily.com", pattern="^https?://")
    search_timeout: float = Field(default=20, gt=0, le=120)

    llm_url: str | None = Field(default=None, pattern="^https?://")
    llm_model: str | None = None
    llm_small_model: str | None = None
    llm_key: SecretStr | None = None
    llm_timeout: float = Field(default=600, gt=0)
    hosted_timeout: float = Field(default=90, gt=0)

    public_url: str | None = Field(default=None, pattern=r"^https?://[\w.:\[\]-]+/?$")
    oidc_issuer: str | None = Field(default=None, pattern="^https?://")
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    readers: str = ""
    reviewers: str = ""
    curators: str = ""

    api_token: SecretStr | None = Field(default=None, min_length=16)
    api_deadline: float = Field(default=120, gt=0)
    api_rate: int = Field(default=30, ge=1)
    api_runs: int = Field(default=4, ge=1)

    threshold: float = Field(default=0.75, gt=0, le=1)
    weight_textual: float = Field(default=0.3, gt=0, le=1)
    weight_historical: float = Field(default=0.3, gt=0, le=1)
    weight_motif: float = Field(default=0.2, gt=0, le=1)
    weight_counter: float = Field(default=0.2, gt=0, le=1)
    max_revisions: int = Field(default=4, ge=0, le=50)
    max_calls: int = Field(default=12, ge=6, le=200)
    run_calls: int = Field(default=500, ge=1)
    run_tokens: int = Field(default=2_000_000, ge=1)
    batch_calls: int = Field(default=5000, ge=1)
    batch_tokens: int = Field(default=20_000_000, ge=1)

    @model_validator(mode="after")
    def _server_has_a_model(self) -> Self:
        if bool(self.llm_url) != bool(self.llm_model):
            raise ValueError("BHASHYA_LLM_URL and BHASHYA_LLM_MODEL must be set together")
        return self

    @field_validator("database_url")
    @classmethod
    def _is_postgresql(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not url.get_secret_value().startswith(("postgresql://", "postgres://")):
            raise ValueError("it must begin with postgresql://")
        return url


def load_settings() -> Settings:
    given = _non_empty(_secrets()) | _dotenv(Path(".env")) | _non_empty(dict(os.environ))
    home = Path(given.get(variable("home")) or Settings().home).expanduser().resolve()
    given = _dotenv(home / ".env") | given | {variable("home"): str(home)}
    fields = {variable(field): field for field in Settings.model_fields}
    _refuse_misspellings(given, list(fields))
    try:
        return Settings.model_validate({fields[name]: given[name] for name in fields.keys() & given})
    except ValidationError as error:
        problem = error.errors()[0]
        subject = f"The setting {variable(str(problem['loc'][0]))} is" if problem["loc"] else "The settings are"
        raise InputError(f"{subject} not usable: {problem['msg'].removeprefix('Value error, ')}.") from None


def _refuse_misspellings(given: dict[str, str], known: list[str]) -> None:
    """Ignoring a misspelt BHASHYA_LLM_URL would send a private text to a hosted model."""
    for name in given:
        if name.startswith(PREFIX) and name not in known and (near := get_close_matches(name, known, 1, 0.85)):
            raise InputError(f"There is no setting {name}: did you mean {near[0]}?")


def _non_empty(values: dict[str, object]) -> dict[str, str]:
    return {name: str(value).strip() for name, value in values.items() if value is not None and str(value).strip()}


def _dotenv(path: Path) -> dict[str, str]:
    try:
        return _non_empty(dict(dotenv_values(path, encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError(f"{path} must be saved as UTF-8.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _secrets() -> dict[str, object]:
    path = Path(".streamlit/secrets.toml")
    try:
        return tomllib.loads(path.read_text("utf-8-sig")) if path.is_file() else {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
