import pytest

from events.record.verifying import verify_record
from tests.events.bots.positions import minded_by
from tests.support.records import record_of


@pytest.mark.parametrize(("level", "version"), [("gentle", 2), ("easy", 1), ("medium", 2), ("strong", 1)])
@pytest.mark.parametrize("from_the_deal", [True, False])
def test_a_record_is_of_version_2_if_it_has_a_level_that_version_1_lacks(level, version, from_the_deal):
    record = record_of(minded_by(level, from_the_deal))
    assert (record["version"], verify_record(record).ok) == (version, True)
