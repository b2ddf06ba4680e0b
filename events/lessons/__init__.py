"""Each game's lesson for a new player."""

from events.lessons import blackrock_city, mare_balticum

LESSONS = {lesson.game.id: lesson for lesson in (mare_balticum.LESSON, blackrock_city.LESSON)}
