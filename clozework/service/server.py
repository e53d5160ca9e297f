"""Answers `Generate` calls."""

import time
from dataclasses import replace

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from clozework.api import settings_from
from clozework.corpus.entries import as_entries, entry_from
from clozework.errors import Cancelled, ClozeworkError
from clozework.generate import Generator
from clozework.items import Batch, Missing, Test
from clozework.service import messages, rpc
from clozework.service.clozework_pb2 import GenerateRequest, GenerateResponse
from clozework.sets import APPROVED, Sets

MAX_REQUEST_WORDS = 200
MAX_REQUEST_BYTES = 1_000_000
MAX_SECONDS = 600
MIN_SECRET_LENGTH = 16


class TestService:
    """With `approved_only`, no caller gets any other item. `profile` is the default for callers."""

    __test__ = False  # pytest would take the name for a test suite

    def __init__(
        self, generator: Generator, *, approved_only: bool = False, profile: str | None = None
    ) -> None:
        self._generator, self._workspace = generator, generator.library.workspace
        self._approved_only, self._profile = approved_only, profile

    def generate(self, request: GenerateRequest, context: grpc.ServicerContext) -> GenerateResponse:
        deadline = time.monotonic() + MAX_SECONDS

        def stop_if_late(*_: object) -> None:
            if not context.is_active() or time.monotonic() > deadline:
                raise Cancelled

        try:
            with rpc.plain_errors(context):
                given, asked = messages.as_dict(request.settings), messages.as_dict(request)
                settings = settings_from(self._workspace, request.profile or self._profile, **given)
                is_approved = self._approved_only or request.approved_only
                if is_approved and settings.grammar:
                    raise ClozeworkError("Approved items are found by word. Ask for words.")
                size = (len(request.words) + len(request.entries)) * asked.get("per_word", 1)
                if size > MAX_REQUEST_WORDS or not (size or settings.grammar):
                    raise ClozeworkError(
                        f"Ask for 1 to {MAX_REQUEST_WORDS} words in a call, not {size:,}. "
                        "A word counts once for each sentence that it is to have."
                    )
                entries = list(map(messages.to_entry, asked["entries"]))
                if is_approved:
                    words = [*request.words, *(entry.word for entry in entries)]
                    batch = self._approved(words, given.get("type"))
                else:
                    batch = self._generator.generate(
                        as_entries([*request.words, *entries]),
                        settings,
                        article=asked.get("article"),
                        count=asked.get("count"),
                        per_word=asked.get("per_word", 1),
                        progress=stop_if_late,
                    )
        except Cancelled:
            context.abort(grpc.StatusCode.DEADLINE_EXCEEDED, "Out of time. Ask for fewer words.")
        return messages.to_response(batch)

    def _approved(self, words: list[str], test_type: str | None) -> Batch:
        """One approved item for each word, with the bank or options that it was approved with."""
        wanted = {entry_from(word).word.casefold(): word for word in words}
        tests: list[Test] = []
        for test in Sets(self._workspace).tests(APPROVED):
            if not test.passage and test_type in (None, test.type):
                items = tuple(
                    replace(item, word=word)
                    for item in test.items
                    if (word := wanted.pop(item.word.casefold(), None))
                )
                tests += [replace(test, items=items)] if items else []
        reason = f"It has no approved {test_type or 'test'} item."
        return Batch(tuple(tests), tuple(Missing(word, reason) for word in wanted.values()))


def start(
    service: TestService,
    secret: str,
    *,
    host: str = "127.0.0.1",
    port: int = 0,
    tls: tuple[bytes, bytes] | None = None,
) -> tuple[grpc.Server, str]:
    """The running server and its address. `tls` is a private key and its certificate, as PEM."""
    if len(secret) < MIN_SECRET_LENGTH:
        raise ClozeworkError(f"The secret needs at least {MIN_SECRET_LENGTH} characters.")
    if tls is None and host not in ("127.0.0.1", "localhost", "[::1]"):
        raise ClozeworkError(
            f"On {host} the secret would cross the network unencrypted. "
            "Give --key and --certificate, or leave --host out."
        )
    server, address = rpc.open_server(host, port, secret, max_bytes=MAX_REQUEST_BYTES, tls=tls)
    handler = grpc.unary_unary_rpc_method_handler(
        service.generate, GenerateRequest.FromString, GenerateResponse.SerializeToString
    )
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(messages.SERVICE, {"Generate": handler})]
    )
    checks = health.HealthServicer()
    checks.set(messages.SERVICE, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    server.start()
    return server, address
