"""The kernels behind the served pages."""

from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop
from traitlets import Type

_RECONNECT_SECONDS = 10


class KernelsOfOpenTabs(AsyncMappingKernelManager):
    """Ends a kernel soon after its tab has gone, even if a job keeps it from being idle."""

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        quiet = ["--log-level=ERROR", "--HistoryManager.enabled=False"]
        return await super().start_kernel(extra_arguments=quiet, **options)

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        IOLoop.current().call_later(_RECONNECT_SECONDS, self._end_if_abandoned, kernel_id)

    async def _end_if_abandoned(self, kernel_id: str) -> None:
        if self._kernel_connections.get(kernel_id) == 0:
            await self.shutdown_kernel(kernel_id)


class _WakefulChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        # Sending uses up ZeroMQ's one signal that a reply has come. Asking wakes its reader.
        self.socket.get(zmq.EVENTS)


class WakefulClient(AsyncKernelClient):
    """An Output widget sends to the kernel while a cell's reply is awaited. Jupyter's own client
    can then miss the reply, and the page never opens."""

    shell_channel_class = Type(_WakefulChannel)
