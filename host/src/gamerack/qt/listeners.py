"""Ask Linux's accessibility bus what a screen reader has subscribed to."""

from functools import cache

from PySide6.QtDBus import QDBus, QDBusConnection, QDBusMessage

_PATIENCE_MS = 200


def listens_for(event: str) -> bool:
    registry = "org.a11y.atspi.Registry"
    reply = _call(_bus(), registry, "/org/a11y/atspi/registry", "GetRegisteredEvents")
    return event in repr(reply).lower()  # PySide6 cannot unpack an array of structures


@cache
def _bus() -> QDBusConnection:
    reply = _call(QDBusConnection.sessionBus(), "org.a11y.Bus", "/org/a11y/bus", "GetAddress")
    return QDBusConnection.connectToBus(str(next(iter(reply.arguments()), "")), "gamerack")


def _call(bus: QDBusConnection, name: str, path: str, method: str) -> QDBusMessage:
    message = QDBusMessage.createMethodCall(name, path, name, method)
    return bus.call(message, QDBus.CallMode.Block, _PATIENCE_MS)
