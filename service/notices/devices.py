"""The browsers that have asked for turn notices. One opts in once, for every seat that it has or gets.

A device is known by its subscription, since an installed app may have a copy of its browser's cookie.
"""

from base64 import urlsafe_b64decode
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from msgspec.structs import asdict

from events.errors import Forbidden, Malformed
from events.people.caller import Caller, hash_token
from events.people.state import HOST
from events.refusal import N_
from service.context import Context
from service.model.calls import Call, calls_at
from service.notices.push_services import is_allowed, origin_of
from service.slices import in_slices
from service.store import keys
from service.store.errors import StoreError
from service.store.holdings import unsettled_tables
from service.store.indexes import wake_writes
from service.store.kinds import Ranked, Value

DEVICES_A_SEAT = 10
LOOKING_MS = 35_000
"""More than twice the time between two updates of the banner."""
RENEW_LOOKING_MS = 12_000
REFUSAL_KEEPS_MS = 30 * 86_400_000


class Subscription(msgspec.Struct, frozen=True):
    endpoint: str
    p256dh: str
    auth: str


class Wording(msgspec.Struct, frozen=True):
    """A notice's sentences in the device's language. Workers have no catalogues, so its pages supply them."""

    locale: str
    turn: str
    clock: str
    finished: str
    abandoned: str
    asked: str = "Someone wants to get in as you. If it is not you, say no."
    seated: str = "%(name)s, the next round is seated. Go to your table."
    vote: str = "A proposal needs your answer"
    answer: str = "A dispute needs your answer"
    ruling: str = "A dispute needs your ruling"


class Device(msgspec.Struct, frozen=True):
    """A stored format: add fields with defaults."""

    token_hashes: tuple[str, ...]
    subscription: Subscription
    wording: Wording
    host: str
    """This server's name, as the device knows it."""
    since: int


class KnownDevice(Device, frozen=True):
    id: str
    """Its key: the hash of its endpoint, or in older data that of its browser's own secret."""


def device_of(ctx: Context, caller: Caller, endpoint: str) -> KnownDevice | None:
    own = devices_with(ctx, caller.token_hashes[-1:])
    return next((device for device in own if device.subscription.endpoint == endpoint), None)


def subscribe(ctx: Context, caller: Caller, subscription: Subscription, wording: Wording, host: str) -> None:
    _check(ctx, subscription)
    known = device_of(ctx, caller, subscription.endpoint)
    device_id = known.id if known else hash_token(subscription.endpoint)
    _store(ctx, device_id, Device(caller.token_hashes, subscription, wording, host, ctx.clock.now()))
    note_refusal(ctx, device_id, False)


def unsubscribe(ctx: Context, caller: Caller, endpoint: str) -> None:
    if device := device_of(ctx, caller, endpoint):
        drop(ctx, device)


def drop(ctx: Context, device: KnownDevice) -> None:
    holders = _holders(ctx, device.token_hashes)
    writes = [_stored_device(ctx, device.id).delete(), *(holder.remove(device.id) for holder in holders)]
    ctx.side_store.write_for_server(writes)


def keep_current(ctx: Context, caller: Caller, device: KnownDevice, wording: Wording) -> None:
    """The browser may have been given more secrets, or have changed its language."""
    if (device.token_hashes, device.wording) != (caller.token_hashes, wording):
        current = Device(caller.token_hashes, device.subscription, wording, device.host, device.since)
        _store(ctx, device.id, current)


def note_refusal(ctx: Context, device_id: str, is_refused: bool) -> None:
    refusal = _refusal(ctx, device_id)
    if is_refused:
        ctx.side_store.write_for_server([refusal.put(True), refusal.expire(REFUSAL_KEEPS_MS)])
    elif refusal.get():
        ctx.side_store.write_for_server([refusal.delete()])


def is_refused(ctx: Context, device: KnownDevice) -> bool:
    return bool(_refusal(ctx, device.id).get())


def note_looking(ctx: Context, calls: Sequence[Call]) -> None:
    """Delays notices of these calls, since a visible page shows them. Only subscribers cause a write."""
    now, has_devices = ctx.clock.now(), cache(partial(devices_with, ctx))
    for call in in_slices(calls):
        if has_devices(call.token_hashes) and looking_until(ctx, call) <= now + LOOKING_MS - RENEW_LOOKING_MS:
            looking = _looking(ctx, call)
            with suppress(StoreError):
                ctx.side_store.write_for_server([looking.put(now + LOOKING_MS), looking.expire(LOOKING_MS)])


def looking_until(ctx: Context, call: Call) -> int:
    return _looking(ctx, call).get() or 0


def _looking(ctx: Context, call: Call) -> Value[int]:
    member = HOST if call.seat is None else call.stored.roster.players[call.seat].id
    return ctx.side_store.value(keys.looking(call.stored.id, member), int)


def _refusal(ctx: Context, device_id: str) -> Value[bool]:
    return ctx.side_store.value(keys.refused_push(device_id), bool)


def devices_with(ctx: Context, token_hashes: tuple[str, ...]) -> list[KnownDevice]:
    holders = _holders(ctx, token_hashes)
    ids = dict.fromkeys(device_id for holder in holders for device_id in holder.newest(DEVICES_A_SEAT))
    found = ((device_id, _stored_device(ctx, device_id).get()) for device_id in [*ids][:DEVICES_A_SEAT])
    return [
        KnownDevice(**asdict(device), id=device_id)
        for device_id, device in found
        if device and Caller(device.token_hashes).is_among(token_hashes)
    ]


def _stored_device(ctx: Context, device_id: str) -> Value[Device]:
    return ctx.side_store.value(keys.device(device_id), Device)


def _holders(ctx: Context, token_hashes: tuple[str, ...]) -> list[Ranked]:
    return [ctx.side_store.ranked(keys.devices_of(token_hash)) for token_hash in token_hashes]


def _store(ctx: Context, device_id: str, device: Device) -> None:
    caller = Caller(device.token_hashes)
    writes = [_stored_device(ctx, device_id).put(device)]
    writes += [holder.add(device_id, device.since) for holder in _holders(ctx, device.token_hashes)]
    # A decision that is waiting already may have been found to have nobody to tell.
    for stored in unsettled_tables(ctx.store, device.token_hashes):
        if any(caller.is_among(call.token_hashes) for call in calls_at(stored)):
            writes += wake_writes("notices", stored.id, ctx.clock.now())
    ctx.side_store.write_for_server(writes)


def _check(ctx: Context, subscription: Subscription) -> None:
    origin = origin_of(subscription.endpoint)
    if origin is None or not _has_keys(subscription):
        raise Malformed(N_("The server cannot read your browser’s request for notifications."))
    if not is_allowed(ctx.settings, subscription.endpoint):
        raise Forbidden(
            N_(
                "Your browser gets its notifications through %(service)s, which this server does not know. "
                "The server’s owner can add it with --push-services."
            ),
            service=origin,
        )


def _has_keys(subscription: Subscription) -> bool:
    if not (len(subscription.p256dh) in (87, 88) and len(subscription.auth) in (22, 24)):
        return False
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), urlsafe_b64decode(subscription.p256dh + "==")
        )
        return len(urlsafe_b64decode(subscription.auth + "==")) == 16
    except ValueError:
        return False
