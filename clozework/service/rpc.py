"""A gRPC server that answers only callers who know its secret, and the channel to reach it."""

import hmac
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import grpc

from clozework.errors import ClozeworkError, explain

_THREADS = 32
_HEALTH_CHECK = "/grpc.health.v1.Health/"


def credentials(secret: str) -> tuple[tuple[str, str], ...]:
    return (("authorization", f"Bearer {secret}"),)


def open_channel(address: str, root_certificate: bytes | None = None) -> grpc.Channel:
    # A school's web proxy must see neither the calls nor the secret.
    options = [("grpc.enable_http_proxy", 0), ("grpc.max_receive_message_length", -1)]
    if root_certificate is None:
        return grpc.insecure_channel(address, options)
    return grpc.secure_channel(address, grpc.ssl_channel_credentials(root_certificate), options)


class _SecretCheck(grpc.ServerInterceptor):
    def __init__(self, secret: str) -> None:
        ((self._header, expected),) = credentials(secret)
        self._expected = expected.encode()

    def intercept_service(self, continuation: Any, details: Any) -> Any:
        offered = dict(details.invocation_metadata).get(self._header, "").encode()
        if details.method.startswith(_HEALTH_CHECK) or hmac.compare_digest(offered, self._expected):
            return continuation(details)
        return grpc.unary_unary_rpc_method_handler(
            lambda request, context: context.abort(
                grpc.StatusCode.UNAUTHENTICATED, "The secret is missing or wrong."
            )
        )


def open_server(
    host: str, port: int, secret: str, *, max_bytes: int, tls: tuple[bytes, bytes] | None = None
) -> tuple[grpc.Server, str]:
    """A server that is bound but not started, and its address. `tls` is (key, certificate)."""
    server = grpc.server(
        ThreadPoolExecutor(_THREADS),
        interceptors=[_SecretCheck(secret)],
        # With port reuse, a second server would silently take half of the first one's calls.
        options=[("grpc.so_reuseport", 0), ("grpc.max_receive_message_length", max_bytes)],
        maximum_concurrent_rpcs=4 * _THREADS,
    )
    try:
        if tls is None:
            bound = server.add_insecure_port(f"{host}:{port}")
        else:
            bound = server.add_secure_port(f"{host}:{port}", grpc.ssl_server_credentials([tls]))
    except RuntimeError as error:
        raise ClozeworkError(
            f"Cannot listen on {host}:{port}. If the port is in use, choose another with --port."
        ) from error
    return server, f"{host}:{bound}"


@contextmanager
def plain_errors(context: grpc.ServicerContext) -> Iterator[None]:
    """Passes a failure that the caller can put right back to them, in its own words."""
    try:
        yield
    except Exception as error:
        if (message := explain(error)) is None:
            raise
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, message)
