"""The command that serves tests to learning platforms."""

import secrets
import signal
from contextlib import suppress
from pathlib import Path

import click

from clozework.cli.generation import secret_option
from clozework.cli.output import EXISTING_FILE
from clozework.cli.stopping import on_stop
from clozework.errors import ClozeworkError
from clozework.workspace import Workspace

_GRACE_SECONDS = 2


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=50051, show_default=True)
@click.option("--host", default="127.0.0.1", help="Any other than loopback needs TLS.")
@secret_option
@click.option("--key", type=EXISTING_FILE, help="For TLS: the private key, as PEM.")
@click.option("--certificate", type=EXISTING_FILE, help="For TLS: the certificate chain, as PEM.")
@click.option("--approved-only", is_flag=True, help="Serve only items that were approved.")
@click.option("--profile", help="The saved settings to use when a request names none.")
def serve(
    port: int,
    host: str,
    secret: str | None,
    key: Path | None,
    certificate: Path | None,
    approved_only: bool,
    profile: str | None,
) -> None:
    """Offer words in, tests out, over gRPC."""
    from clozework.api import open_generator, settings_from
    from clozework.model import SharedModels
    from clozework.service.server import TestService, start

    tls = _read_tls(key, certificate) if key or certificate else None
    workspace = Workspace()
    settings = settings_from(workspace, profile)
    # Shared, so that a workbench or `prepare` on this workspace uses the same loaded models.
    generator = open_generator(workspace, SharedModels(workspace))
    service = TestService(generator, approved_only=approved_only, profile=profile)
    chosen = secret or secrets.token_urlsafe()
    server, address = start(service, chosen, host=host, port=port, tls=tls)
    on_stop(signal.default_int_handler)  # for a server, this is the normal end
    try:
        with suppress(KeyboardInterrupt):
            click.echo(f"Serving on {address}" + ("" if secret else f" with the secret {chosen}"))
            if not approved_only:
                generator.warm_up(settings)
            server.wait_for_termination()
    finally:
        server.stop(_GRACE_SECONDS).wait()


def _read_tls(key: Path | None, certificate: Path | None) -> tuple[bytes, bytes]:
    import ssl

    if not (key and certificate):
        raise click.UsageError("Give both --key and --certificate, or neither.")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError as error:  # gRPC would only say that it cannot listen
        raise ClozeworkError(
            f"{key} and {certificate} are not a private key and its certificate. "
            "Give both as PEM, with no password."
        ) from error
    return key.read_bytes(), certificate.read_bytes()


COMMANDS: list[click.Command] = [serve]
