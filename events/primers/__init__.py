"""Each game's lesson. It is a primer in the code, where a lesson is a saved report."""

from events.primers import blackrock_city, mare_balticum

PRIMERS = {primer.game.id: primer for primer in (mare_balticum.PRIMER, blackrock_city.PRIMER)}
