"""Asks a running `clozework serve` for tests."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import grpc

from clozework.corpus.entries import as_entries
from clozework.errors import ClozeworkError
from clozework.items import Batch, Entry
from clozework.service import messages, rpc
from clozework.service.clozework_pb2 import GenerateRequest, GenerateResponse, Settings

_ADVICE = {
    grpc.StatusCode.UNAVAILABLE: "Nothing answers at {}. Start `clozework serve`, or check the "
    "address and whether it needs --certificate.",
    grpc.StatusCode.UNAUTHENTICATED: "The service at {} refused the secret. Give the one that it "
    "was started with, in --secret or CLOZEWORK_SECRET.",
    grpc.StatusCode.DEADLINE_EXCEEDED: "The service at {} ran out of time. Ask for fewer words.",
    grpc.StatusCode.RESOURCE_EXHAUSTED: "The request is over 1 MB, or the service at {} is busy. "
    "Send less, or try again.",
}


def request_tests(
    address: str,
    secret: str | None,
    words: Sequence[str | Entry],
    *,
    profile: str | None = None,
    article: str | None = None,
    count: int | None = None,
    per_word: int | None = None,
    approved_only: bool = False,
    certificate: bytes | None = None,
    timeout: float = 600,
    **settings: Any,
) -> Batch:
    """`settings` are the fields of `clozework.Settings`, but for `model`."""
    if settings.pop("model", None):
        raise ClozeworkError(
            "A client cannot choose the model. Save it in a profile on the server."
        )
    # Bare words go as `words`, which a service of release 0.1.0 takes too.
    bare = [word if isinstance(word, str) else word.word for word in words]
    is_bare = all(word in (own, Entry(own)) for word, own in zip(words, bare, strict=True))
    try:
        request = GenerateRequest(
            words=bare if is_bare else None,
            entries=None if is_bare else map(asdict, as_entries(words)),
            count=count,
            per_word=per_word,
            settings=Settings(**settings),
            profile=profile,
            article=article,
            approved_only=approved_only,
        )
    except ValueError as error:
        raise ClozeworkError(f"The service cannot take these settings. {error}") from error
    with rpc.open_channel(address, certificate) as channel:
        call = channel.unary_unary(
            f"/{messages.SERVICE}/Generate",
            GenerateRequest.SerializeToString,
            GenerateResponse.FromString,
        )
        try:
            return messages.from_response(call(request, timeout, rpc.credentials(secret or "")))
        except grpc.RpcError as error:
            advice = _ADVICE.get(error.code())
            raise ClozeworkError(advice.format(address) if advice else error.details()) from None
