import asyncio

from companion.web import feed as feed_module
from companion.web.feed import Feed


class Client:
    """A viewer at the ASGI interface, where a `send` that waits is a phone that doesn't read."""

    def __init__(self, feed, reading=True):
        self.bodies, self.reading, self._gone = [], asyncio.Event(), asyncio.Event()
        if reading:
            self.reading.set()
        self._task = asyncio.create_task(feed({"method": "GET"}, self._receive, self._send))

    async def _receive(self):
        await self._gone.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message):
        if "body" in message:
            await self.reading.wait()
            self.bodies.append(message["body"])

    async def gets(self, body):
        async with asyncio.timeout(20):
            while body not in self.bodies:
                await asyncio.sleep(0)

    async def leave(self):
        self._gone.set()
        await self._task


def test_an_update_is_built_once_and_a_stalled_viewer_skips_to_the_newest():
    async def scene():
        built = []
        feed = Feed(lambda: built.append(state) or state, wait_s=0)
        stalled, *others = Client(feed, reading=False), Client(feed), Client(feed)
        for state in range(100):
            feed.changed()
            for client in others:
                await client.gets(b"data: %d\n\n" % state)
        stalled.reading.set()
        await stalled.gets(b"data: 99\n\n")
        assert stalled.bodies == [b"data: 0\n\n", b"data: 99\n\n"]
        assert built == list(range(100))

    asyncio.run(scene())


def test_a_wait_stream_has_a_heartbeat_and_an_unwatched_one_builds_nothing(monkeypatch):
    monkeypatch.setattr(feed_module, "HEARTBEAT_S", 0.001)

    async def scene():
        built = []
        feed = Feed(lambda: built.append(1), wait_s=0)
        client = Client(feed)
        await client.gets(b":\n\n")
        await client.leave()
        feed.changed()
        for _ in range(10):  # turns of the loop, in which an update would be built
            await asyncio.sleep(0)
        assert built == [1]

    asyncio.run(scene())
