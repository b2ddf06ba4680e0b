"""Records of games played on the pure engine."""

from events.record.building import build_record
from events.signing import Signer

SERVER = Signer(bytes(range(32)))
STRANGER = Signer(bytes(range(1, 33)))
NAMES = ["Ann", "Søren 🐟", "<script>", "Dee", "Eli"]


def ruling(history, seq, verdict="upheld", signer=SERVER):
    return signer.attest("ruling", history.id, history.last.at, {"seq": seq, "verdict": verdict})


def record_of(history, annotations=(), disputes=None, signer=SERVER):
    """Unless `disputes` are given, each reversed expiry gets the upheld one that it needs."""
    if disputes is None:
        commands = (event.data.get("command", {}) for event in history.events)
        disputes = [
            {
                "seq": seq,
                "reason": "I clicked in time.",
                "attestations": [ruling(history, seq, signer=signer)],
            }
            for seq in (command["seq"] for command in commands if command.get("type") == "reverse_expiry")
        ]
    signature = signer.receipt(history.id, history.last.seq, history.last.hash)["signature"]
    names = NAMES[: len(history.table.nonces)]
    return build_record(history, signer.public_key, signature, names, annotations, disputes, signer)


def receipt_file(history, seqs, seat=0, signer=SERVER):
    return {
        "table": history.id,
        "seed_commitment": history.table.seed_commitment,
        "nonce": history.table.nonces[seat],
        "receipts": [signer.receipt(history.id, seq, history.events[seq - 1].hash) for seq in seqs],
    }
