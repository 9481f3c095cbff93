"""The JSON that the API takes and gives. Results are `Document.to_dict()`, described here."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from karaka.document import Kind, Question
from karaka.integrations.server.limits import Limits


class Record(BaseModel):
    """A text, or the words of one sentence."""

    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"text": "Crews closed the road at dawn."}]}
    )
    id: str | StrictInt | None = Field(default=None, description="By default its number, from 1.")
    text: str | None = None
    words: list[str] | None = None
    predicates: list[StrictInt] | None = Field(default=None, description="Indices into `words`.")


class Batch(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={"examples": [{"texts": ["Rain fell.", {"id": "b", "text": "We ran."}]}]},
    )
    texts: list[str | Record]


class Span(BaseModel):
    """Offsets count Unicode code points into the document's text, end excluded."""

    text: str
    start: int
    end: int


class Argument(Span):
    role: str | None
    question: Question | None
    score: float | None


class Frame(BaseModel):
    predicate: Span
    particle: Span | None
    kind: Kind
    lemma: str | None
    roleset: str | None
    negated: bool
    modal: str | None
    arguments: list[Argument]


class Sentence(BaseModel):
    start: int
    end: int
    frames: list[Frame]
    words: list[tuple[int, int]]
    tags: list[str] | None = None
    tree: list[tuple[str, int, int]] | None = None
    predicates: list[int] | None = None


class Document(BaseModel):
    id: str
    text: str
    model: str | None = None
    english: bool | None = Field(
        default=None, description="False for a text clearly in another language."
    )
    error: str | None = Field(
        default=None, description="Why this text of a batch was not labelled."
    )
    sentences: list[Sentence]


class Documents(BaseModel):
    documents: list[Document]


class Health(BaseModel):
    status: Literal["ok"]
    model: str | None
    queued: int
    limits: Limits
    formats: list[str] = Field(description="The formats in which a job's results can be had.")


class JobStatus(BaseModel):
    id: str
    state: Literal["running", "done", "failed"] = "running"
    fraction: float = Field(default=0, description="How much of the file has been read.")
    records: int = 0
    blank: int = Field(default=0, description="The records without text, such as empty lines.")
    events: int = 0
    errors: int = Field(default=0, description="The records that could not be labelled.")
    first_error: str | None = None
    pages: int = Field(default=0, description="The pages that `/jobs/{id}/view` can show.")
    detail: str | None = Field(default=None, description="Why the job failed.")


class Problem(BaseModel):
    detail: str


def problems(*statuses: int) -> dict[int | str, dict[str, object]]:
    """A route's error answers, for OpenAPI."""
    return {status: {"model": Problem} for status in statuses}
