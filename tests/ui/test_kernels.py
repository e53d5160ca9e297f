import asyncio
import select

import zmq
import zmq.asyncio
from jupyter_client.session import Session

from clozework.ui.kernels import WakefulClient


def test_a_reply_that_comes_just_before_a_send_is_still_read():
    session = Session()

    async def exchange(context):
        with context.socket(zmq.PAIR) as ours, zmq.Socket(context, zmq.PAIR) as kernel:
            kernel.bind("inproc://kernel")
            ours.connect("inproc://kernel")
            channel = WakefulClient().shell_channel_class(ours, session)
            waiting = asyncio.ensure_future(channel.get_msg())
            await asyncio.sleep(0.01)
            session.send(kernel, "execute_reply")
            while select.select([ours.fileno()], [], [], 0)[0]:  # until a send takes the signal
                channel.send(session.msg("comm_msg"))
            return await asyncio.wait_for(waiting, 10)

    with zmq.asyncio.Context() as context:
        assert asyncio.run(exchange(context))["msg_type"] == "execute_reply"
