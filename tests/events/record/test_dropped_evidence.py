import json
from importlib.resources import files

from events.record.verifying import verify_record
from events.signing import Signer


def test_a_refusal_dropped_from_under_a_ruling_is_caught_even_when_sealed_again():
    record = json.loads(files("service.library.samples").joinpath("blackrock-city.json").read_bytes())
    forger, (dispute,) = Signer(b"f" * 32), record["disputes"]
    assert verify_record(forger.seal(record)).ok
    dispute["attestations"] = [one for one in dispute["attestations"] if one["kind"] != "refusal"]
    failure = verify_record(forger.seal(record)).failure
    assert (failure.name, failure.seq) == ("attestations", dispute["seq"])
