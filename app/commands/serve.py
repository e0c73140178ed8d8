import socket
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Annotated

import typer

commands = typer.Typer()

SHUTDOWN_S = 3
UNACKNOWLEDGED_MS = 60_000


@commands.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other devices in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="More than one needs Postgres.")] = 1,
) -> None:
    """Migrate the database, and serve."""
    import uvicorn
    from uvicorn.supervisors import Multiprocess

    from app import logs, metrics
    from app.api.http.connections import LimitedHttpProtocol
    from app.commands.greeting import greet
    from app.commands.setup import fail, opened, read_settings
    from app.storage.engines import claim_file
    from app.storage.migrate import migrate

    settings = read_settings()
    with ExitStack() as held:
        with opened(settings, migrated=False) as database:
            if not database.shared:
                if workers > 1:
                    fail("SQLite takes one process: set GAMENIGHT_DATABASE_URL to a Postgres")
                held.enter_context(closing(claim_file(database.url)))
            try:
                listener = held.enter_context(_listen(host, port))
            except OSError as error:
                cause = (error.strerror or str(error)).partition(" (")[0]
                fail(f"cannot listen on {host} port {port}: {cause}")
            migrate(database, must_take_writes=True)
        logs.configure(settings.log_level)
        _allow_many_connections()
        greet(host, listener.getsockname()[1])

        config = uvicorn.Config(
            "app.server:create_app",
            factory=True,
            workers=workers,
            # A worker on a busy machine is slow to start, and must not be taken for hung.
            timeout_worker_healthcheck=60,
            http=partial(LimitedHttpProtocol, settings),  # type: ignore[arg-type]
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=SHUTDOWN_S,
            # Up to twice the limit, a message gets a problem; past that, the socket is closed.
            ws_max_size=2 * settings.max_body_bytes,
            ws_ping_interval=settings.heartbeat_s,
            # Compression doubles what an idle socket costs.
            ws_per_message_deflate=False,
        )
        with suppress(KeyboardInterrupt):
            if workers > 1:
                with metrics.shared_by_workers():
                    Multiprocess(config, sockets=[listener]).run()
            else:
                uvicorn.Server(config).run(sockets=[listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Otherwise closing a connection waits for ever on a client that has stopped reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_MS)
    listener.set_inheritable(True)
    return listener


def _allow_many_connections() -> None:
    """Raise the limit on open files, often 1,024 by default: each stream takes one."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 100_000 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
