"""The network between a phone and the box, for what a stopped server can't show."""

import asyncio
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit


class Cable:
    """Forwards `url` to the box. In a power cut no socket closes: they all fall silent."""

    def __init__(self, box_url):
        self._port = urlsplit(box_url).port
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever)
        self._boot = object()  # None while the power is off

    def __enter__(self):
        self._thread.start()
        starting = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(starting, self._loop).result()
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/"
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut_power(self):
        self._boot = None

    def restore_power(self):
        self._boot = object()

    async def _connect(self, from_phone, to_phone):
        boot = self._boot
        from_box, to_box = await asyncio.open_connection("127.0.0.1", self._port)

        async def carry(source, target):
            with suppress(OSError):
                while data := await source.read(1 << 16):
                    if boot and boot is self._boot:
                        target.write(data)
                    elif self._boot and source is from_phone:
                        break  # a box that has rebooted resets a connection that it doesn't know
            if source is from_phone or (boot and boot is self._boot):
                to_phone.close()
                to_box.close()

        with suppress(asyncio.CancelledError):
            await asyncio.gather(carry(from_phone, to_box), carry(from_box, to_phone))
        to_phone.close()
        to_box.close()

    async def _close(self):
        self._server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
