"""A stock Channels group under Daphne: it stores each message with fsync, and passes it on.

All but the two pragmas is as Django, Channels and Daphne ship it. The tests’ `Server` starts it.
"""

import json
import sys

import django
from django.conf import settings

settings.configure(
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": "baseline.sqlite3",
            "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"},
        }
    },
)
django.setup()

from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from daphne.server import Server  # noqa: E402
from django.core.asgi import get_asgi_application  # noqa: E402
from django.db import connection, models  # noqa: E402
from django.http import HttpResponse  # noqa: E402
from django.urls import path  # noqa: E402

urlpatterns = [path("healthz", lambda request: HttpResponse())]


class Message(models.Model):
    table = models.TextField()
    text = models.TextField()

    class Meta:
        app_label = "baseline"

    def __str__(self):
        return self.text


class Member(AsyncWebsocketConsumer):
    async def connect(self):
        self.table = self.scope["url_route"]["kwargs"]["table"]
        await self.channel_layer.group_add(self.table, self.channel_name)
        await self.accept()

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.table, self.channel_name)

    async def receive(self, text_data):
        await database_sync_to_async(Message.objects.create)(table=self.table, text=text_data)
        text = json.dumps({"type": "patch", "move": json.loads(text_data)}, separators=(",", ":"))
        await self.channel_layer.group_send(self.table, {"type": "patch", "text": text})

    async def patch(self, event):
        await self.send(text_data=event["text"])


if __name__ == "__main__":
    with connection.schema_editor() as editor:
        editor.create_model(Message)
    connection.close()
    sockets = URLRouter([path("ws/tables/<table>", Member.as_asgi())])
    application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": sockets})
    Server(application, [f"tcp:port={sys.argv[-1]}:interface=127.0.0.1"], verbosity=0).run()
