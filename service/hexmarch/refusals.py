"""How the service says no: a stable code, a sentence, and the field at fault."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from enum import StrEnum

from pydantic import ValidationError
from pydantic_core import PydanticCustomError

from hexmarch.models import FrozenModel

MOST_FAULTS = 1_000
_MOST_CHOICES_LISTED = 20
_BEYOND_SCHEMA = "beyond_schema"


class Code(StrEnum):
    """Why a request was refused. A code never changes its meaning."""

    INVALID_INPUT = "INVALID_INPUT"
    MALFORMED_REQUEST = "MALFORMED_REQUEST"
    TOO_LARGE = "TOO_LARGE"
    UNSUPPORTED_MEDIA_TYPE = "UNSUPPORTED_MEDIA_TYPE"
    METHOD_NOT_ALLOWED = "METHOD_NOT_ALLOWED"
    NOT_FOUND = "NOT_FOUND"
    UNAUTHENTICATED = "UNAUTHENTICATED"
    FORBIDDEN = "FORBIDDEN"
    RATE_LIMITED = "RATE_LIMITED"
    UNAVAILABLE = "UNAVAILABLE"
    INTERNAL = "INTERNAL"
    VERSION_CONFLICT = "VERSION_CONFLICT"
    PRECONDITION_FAILED = "PRECONDITION_FAILED"
    IDEMPOTENCY_KEY_REUSED = "IDEMPOTENCY_KEY_REUSED"
    UNSUPPORTED_FORMAT = "UNSUPPORTED_FORMAT"
    UNKNOWN_RULESET = "UNKNOWN_RULESET"
    UNKNOWN_MEMBER = "UNKNOWN_MEMBER"
    UNKNOWN_KEY = "UNKNOWN_KEY"
    INVALID_MAP = "INVALID_MAP"
    UNREADABLE_MAP = "UNREADABLE_MAP"
    UNREADABLE_TABLE = "UNREADABLE_TABLE"
    INVALID_HOUSE_RULE = "INVALID_HOUSE_RULE"
    INVALID_EXPORT = "INVALID_EXPORT"
    INVALID_PARTY = "INVALID_PARTY"
    INVALID_ROLL = "INVALID_ROLL"
    INVALID_CHOICE = "INVALID_CHOICE"
    NOT_ADJACENT = "NOT_ADJACENT"
    OFF_MAP = "OFF_MAP"
    IMPASSABLE = "IMPASSABLE"
    NO_ROUTE = "NO_ROUTE"
    NOT_ENOUGH_MOVEMENT = "NOT_ENOUGH_MOVEMENT"
    MEMBER_UNABLE = "MEMBER_UNABLE"
    ALREADY_DONE = "ALREADY_DONE"
    OUT_OF_ORDER = "OUT_OF_ORDER"
    ENCOUNTER_PENDING = "ENCOUNTER_PENDING"
    BUILT_UPON = "BUILT_UPON"
    NOTHING_TO_DO = "NOTHING_TO_DO"
    NOT_IN_THIS_SYSTEM = "NOT_IN_THIS_SYSTEM"


class UserError(FrozenModel):
    """One reason why a request was refused. It has changed nothing, unless an UNAVAILABLE says that it may have."""

    code: Code
    """The kind of fault, for programs."""
    message: str
    """What is wrong and what would work, for people."""
    field: str | None = None
    """The input at fault, as a dotted path such as `path.2`."""
    onward_session_id: str | None = None
    """Where play goes on, if this session's party has ended or the seat's members have left it."""


class Refusal(Exception):
    """A request that cannot be carried out, with every fault found in it."""

    def __init__(
        self, code: Code, message: str, field: str | None = None, more: Iterable[UserError] = ()
    ) -> None:
        self.code = code
        self.errors = [UserError(code=code, message=message, field=field), *more]
        # These arguments let a refusal be pickled back from another process.
        super().__init__(code, message, field, self.errors[1:])

    def __str__(self) -> str:
        return self.errors[0].message

    def pointing_to(self, session_id: str | None) -> "Refusal":
        self.errors[0] = self.errors[0].replace(onward_session_id=session_id)
        return self

    @classmethod
    def of(cls, errors: list[UserError]) -> "Refusal":
        first, *more = errors[:MOST_FAULTS]
        if len(errors) > MOST_FAULTS:
            left_out = len(errors) - MOST_FAULTS
            more.append(UserError(code=first.code, message=f"{left_out} more faults are not listed."))
        return cls(first.code, first.message, first.field, more).pointing_to(first.onward_session_id)

    @classmethod
    def of_invalid(cls, error: ValidationError, code: Code = Code.INVALID_INPUT, *within: str) -> "Refusal":
        return cls.of(list(faults_in(error, code, *within)))


def beyond_schema(message: str) -> PydanticCustomError:
    """For a validator to raise over a limit that no schema can state. Input that fits the schema is never a 422."""
    return PydanticCustomError(_BEYOND_SCHEMA, "{message}", {"message": message})


def faults_in(error: ValidationError, code: Code, *within: str) -> Iterator[UserError]:
    errors = error.errors(include_url=False, include_input=False, include_context=False)
    # A list counts only its valid items, so one with a faulty item can seem too short as well.
    with_faulty_items = {found["loc"][:depth] for found in errors for depth in range(len(found["loc"]))}
    for found in errors:
        if found["type"] == "too_short" and found["loc"] in with_faulty_items:
            continue
        field = dotted((*within, *found["loc"])) or None
        message = f"{field}: {plain_words(found['msg'])}." if field else f"{found['msg']}."
        found_code = Code.MALFORMED_REQUEST if found["type"] == "json_invalid" else code
        if found["type"] == _BEYOND_SCHEMA and code is Code.INVALID_INPUT:
            found_code = Code.INVALID_CHOICE
        yield UserError(code=found_code, message=message, field=field)


def refuse_any(errors: Iterable[UserError]) -> None:
    if found := list(errors):
        raise Refusal.of(found)


def refuse_repeats(ids: Sequence[str], field: str) -> None:
    for index, each in enumerate(ids):
        if each in ids[:index]:
            raise Refusal(Code.INVALID_CHOICE, f"'{each}' is named twice.", f"{field}.{index}")


def plain_words(pydantic_message: str) -> str:
    return pydantic_message.replace("Tuple should", "The list should").replace(" after validation", "")


def dotted(path: Iterable[str | int]) -> str:
    return ".".join(str(part) for part in path)


def suggestion(given: str, choices: Collection[str]) -> str:
    """A sentence that points from a mistaken word to the ones that would work."""
    by_folded = {choice.casefold(): choice for choice in choices}
    if not by_folded:
        return "There are none."
    few = len(by_folded) <= _MOST_CHOICES_LISTED
    if nearest := get_close_matches(given.casefold(), by_folded, n=1, cutoff=0.6 if few else 0):
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    return f"Use one of: {', '.join(sorted(choices))}."


def unknown(given: str, choices: Collection[str], noun: str, field: str, code: Code) -> Refusal:
    return Refusal(code, f"There is no {noun} '{given}'. {suggestion(given, choices)}", field)


def require_known(
    given: str, choices: Collection[str], noun: str, field: str, code: Code = Code.UNKNOWN_KEY
) -> None:
    if given not in choices:
        raise unknown(given, choices, noun, field, code)
